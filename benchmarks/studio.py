"""How soon the studio's preview follows an edit of a 100-puzzle book, in a real browser."""

import argparse
import shutil
import subprocess
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measure import ONCEWORD, print_header, print_row
from playwright.sync_api import Page, sync_playwright

import onceword

PUZZLES = 100
STYLES = ("kids", "modern", "clear", "plain", "classic")
WORDS = ("zwieback", "marzipan", "nougat", "praline", "sherbet")
# From the edit, or from asking for the address, until a page of each stage is decoded.
TIMED = """async ([edit, value]) => {
  const sheet = document.getElementById("sheet");
  const [before, start] = edit ? [sheet.dataset.stamp, performance.now()] : ["", 0];
  if (edit === "style") document.querySelector(`.styles [value=${value}]`).click();
  if (edit === "word") {
    const input = Object.assign(document.querySelector(".entries input"), { value });
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name));
  }
  const seconds = [];
  for (const isShown of [() => sheet.dataset.stage, () => sheet.dataset.stage === "proof"]) {
    while (sheet.dataset.stamp === before || !isShown()) await new Promise(requestAnimationFrame);
    await sheet.querySelector("img").decode();
    seconds.push((performance.now() - start) / 1000);
  }
  return seconds;
}"""


def write_project(folder: Path, options: str) -> None:
    lists = islice(onceword.collection("all").items(), PUZZLES)
    text = "\n\n".join("\n".join([f"# {title}", *words]) for title, words in lists)
    (folder / "lists.txt").write_text(text, "utf-8")
    (folder / "book.toml").write_text(f'seed = 1\nwords = "lists.txt"\n{options}', "utf-8")


def timings(page: Page, address: str) -> dict[str, list[list[float]]]:
    page.goto(address)
    found = {"Opening the project": [page.evaluate(TIMED, [None, None])]}
    page.wait_for_selector(".entries input")
    found["A change of words"] = [page.evaluate(TIMED, ["word", word]) for word in WORDS]
    page.click("nav >> text=Look")
    page.wait_for_load_state("networkidle")
    found["A change of style"] = [page.evaluate(TIMED, ["style", style]) for style in STYLES]
    return found


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print_header("Book", "After", "The page shows, s", "Slowest", "The whole book is known, s")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, options in {"Ordinary": "", "Large print": "large_print = true"}.items():
            with TemporaryDirectory() as folder:
                write_project(Path(folder), options)
                command = [*ONCEWORD, "studio", folder, "--no-browser"]
                quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
                with subprocess.Popen(command, **quiet) as studio:
                    page = browser.new_page()
                    found = timings(page, studio.stdout.readline().strip())
                    page.close()
                    studio.terminate()
            for edit, seconds in found.items():
                shown, whole = zip(*seconds, strict=True)
                figures = median(shown), max(shown), median(whole)
                print_row([name, edit, *(f"{each:.2f}" for each in figures)])


if __name__ == "__main__":
    main()
