"""Remake the pictures in docs/images from real books and pages: python scripts/pictures.py"""

import json
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pypdfium2 as pdfium
from PIL import Image, ImageOps
from playwright.sync_api import Browser, sync_playwright

import onceword

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
HEIGHT = 560
GAP = 16
EDGE = "#b8bcc2"
THEMES = ["animals", "food", "nature", "space", "sports"]
ASPECT = 8.5 / 11
STYLED: dict[str, dict[str, Any]] = {
    "classic": {"title": "Nature Word Search", "theme": "nature", "preset": "adult"},
    "modern": {"title": "Word Search for Food Lovers", "theme": "food", "preset": "adult"},
    "kids": {"title": "Animal Word Search", "theme": "animals", "preset": "easy"},
    "clear": {"title": "Large Print Word Search", "theme": "ocean", "large_print": True},
    "plain": {"title": "Space Word Search", "theme": "space", "preset": "adult"},
}


def printed(**options: Any) -> dict[str, pdfium.PdfPage]:
    """A book's cover, and its first page of each kind."""
    with TemporaryDirectory() as name:
        folder = onceword.book(name, seed=1, jobs=1, **options).folder
        kinds = json.loads((folder / "manifest.json").read_bytes())["outputs"]["pdf"]["pages"]
        files = {f.stem: pdfium.PdfDocument(f.read_bytes()) for f in folder.glob("*.pdf")}
    firsts = {kind.split()[0]: at for at, kind in reversed([*enumerate(kinds)])}
    pages = {kind: files["book"][at] for kind, at in firsts.items()} | {"first": files["book"][0]}
    return pages | ({"cover": files["cover"][0]} if "cover" in files else {})


def drawn(page: pdfium.PdfPage, front_alone: bool = False) -> Image.Image:
    image = page.render(scale=2 * HEIGHT / page.get_height()).to_pil()
    if front_alone:
        image = image.crop((image.width - round(image.height * ASPECT), 0, *image.size))
    return ImageOps.expand(image, 2, EDGE).reduce(2)


def save(name: str, *rows: list[Image.Image]) -> None:
    """The rows one under another, in few colours to keep the file small."""
    strips = list(map(side_by_side, rows))
    sheet = Image.new("RGB", (strips[0].width, len(rows) * (strips[0].height + GAP) - GAP), "white")
    for index, strip in enumerate(strips):
        sheet.paste(strip, (0, index * (strip.height + GAP)))
    sheet.quantize(128, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


def side_by_side(images: list[Image.Image]) -> Image.Image:
    width = sum(image.width + GAP for image in images) - GAP
    strip = Image.new("RGB", (width, max(image.height for image in images)), "white")
    x = 0
    for image in images:
        strip.paste(image, (x, 0))
        x += image.width + GAP
    return strip


def played(browser: Browser, puzzle: onceword.Puzzle, **screen: Any) -> Image.Image:
    """The player with five of the puzzle's words found."""
    page = browser.new_page(device_scale_factor=2, reduced_motion="reduce", **screen)
    page.set_content(onceword.dumps(puzzle, format="html").decode())
    for word in puzzle.words[:5]:
        for count in (0, len(word.letters) - 1):
            row = (word.row + count * word.step[0]) % puzzle.rows
            col = (word.col + count * word.step[1]) % puzzle.cols
            page.click(f'[data-row="{row}"][data-col="{col}"]')
    image = Image.open(BytesIO(page.screenshot())).convert("RGB")
    return ImageOps.expand(ImageOps.contain(image, (image.width, HEIGHT)), 1, EDGE)


def save_player() -> None:
    wrapping = onceword.generate(theme="space", preset="wrap", title="Space", seed=1)
    classic = onceword.generate(theme="animals", size=11, count=10, title="Animals", seed=1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        desktop = played(browser, wrapping, viewport={"width": 1180, "height": 740})
        phone = played(
            browser,
            classic,
            viewport={"width": 360, "height": 640},
            color_scheme="dark",
            has_touch=True,
        )
    side_by_side([desktop, phone]).save(IMAGES / "player.png", optimize=True)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    book = printed(title="Sunday Searches", theme=THEMES, preset="adult", puzzles=90)
    save("book", [drawn(book[kind]) for kind in ("first", "puzzle", "solution")])
    save("cover", [drawn(book["cover"])])
    sheets = printed(theme="animals", shape="heart", size=15, worksheets=True)
    large = printed(theme="food", preset="adult", large_print=True)
    wrapping = printed(theme="space", preset="wrap", solutions_per_page=1)
    save("pages", list(map(drawn, [sheets["puzzle"], large["puzzle"], wrapping["solution"]])))
    books = [printed(style=style, puzzles=24, **options) for style, options in STYLED.items()]
    covers = [drawn(each["cover"], front_alone=True) for each in books]
    save("styles", [drawn(each["puzzle"]) for each in books], covers)
    save_player()


if __name__ == "__main__":
    main()
