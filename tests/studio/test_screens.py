"""The studio in a real browser. Any error, alert or outside request fails the test."""

from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
from openpyxl import Workbook
from player.playing import chromium_path
from playwright.sync_api import expect, sync_playwright
from studios import PATIENCE, SLOW, Studio

import onceword

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    faults = []

    def open_tab(studio):
        page = cleanup.enter_context(
            browser.new_context(viewport={"width": 1024, "height": 700})
        ).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        own = f"http://127.0.0.1:{studio.port}/", "data:"
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(studio.address)
        return page

    with ExitStack() as cleanup:
        open_tab.faults = faults
        yield open_tab
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def step(page, name):
    page.get_by_role("navigation").get_by_text(name).click()


def enter(page, label, text):
    page.get_by_label(label, exact=True).first.fill(text)
    page.keyboard.press("Tab")


def proofed(page, studio):
    """The page that is shown, once it is that of the project as it stands."""
    expect(page.locator("#saved")).not_to_have_text("Saving…")
    stamp = studio.call("state")["stamp"]
    shown = page.locator(f'#sheet[data-stage=proof][data-stamp="{stamp}"][aria-busy=false] img')
    return shown.first.get_attribute("src")


def downloaded(page, click):
    with page.expect_download() as download:
        click()
    file = Path(download.value.path())
    return file.rename(file.with_name(f"{file.name}-{download.value.suggested_filename}"))


def words_in(file):
    return sorted(word.text.lower() for word in onceword.load(file).words)


def test_a_pasted_list_becomes_a_worksheet(studio, visit):
    page = visit(studio)
    press(page, "A worksheet")
    page.get_by_label("Paste or type").fill(f"# {MARKUP}\notter = It swims\nheron\nx")
    press(page, "Use these words")
    expect(page.locator(".entries tr").nth(3)).to_contain_text("has one letter")
    expect(page.locator(".problem")).to_contain_text("has one letter")
    page.get_by_label("Word", exact=True).nth(2).fill("badger")
    page.keyboard.press("Enter")
    page.keyboard.type("vole")
    expect(page.get_by_label("List", exact=True)).to_contain_text(f"{MARKUP} (4 words)")
    proofed(page, studio)
    sheet = downloaded(page, lambda: press(page, "Download PDF"))
    assert words_in(sheet) == ["badger", "heron", "otter", "vole"] and onceword.check(sheet).ok
    press(page, "Play it")
    expect(page.frame_locator("dialog iframe").locator("#heading")).to_have_text(MARKUP)


def test_a_sheet_becomes_a_book(studio, visit, tmp_path):
    sheet = Workbook()
    for row in (
        "Title Word Extra",
        "Pets cat purrs",
        "Pets dog barks",
        "Fish cod swims",
        "Fish eel slips",
    ):
        sheet.active.append(row.split())
    sheet.save(tmp_path / "lists.xlsx")
    page = visit(studio)
    press(page, "A book")
    page.locator("#panel input[multiple]").set_input_files(tmp_path / "lists.xlsx")
    press(page, "It holds clues")
    classic = proofed(page, studio) if page.wait_for_selector(".entries") else None
    step(page, "Look")
    press(page, "Kids")
    assert proofed(page, studio) != classic
    press(page, "Move later")
    expect(page.get_by_label("Go to")).to_contain_text("Puzzle 1: Fish")
    step(page, "Details")
    enter(page, "Title", "Creatures")
    for view in ("Solution", "Pages", "Cover"):
        press(page, view)
        expect(page.locator(f".paper.{view.lower()} img").first).to_be_visible()
    expect(page.locator("#facts")).to_contain_text("2 puzzles")
    expect(page.locator("#facts")).to_contain_text("1 print problem")
    step(page, "Download")
    book = downloaded(page, lambda: press(page, "Build: Print-ready PDF"))
    cover = downloaded(page, page.get_by_text("Save cover.pdf").click)
    onceword.book(tmp_path / "b", config=studio.folder / "book.toml", jobs=1)
    for name, file in {"book.pdf": book, "cover.pdf": cover}.items():
        assert file.read_bytes() == (tmp_path / "b" / name).read_bytes()
    assert words_in(book) == ["cod", "eel"] and 'title = "Creatures"' in studio.read()


def test_a_picture_is_corrected_and_then_repaired(studio, visit, tmp_path):
    from photographs import blotted, drawn, sample

    rows, words, _ = sample(1, size=8, count=4)
    row, col, _ = onceword.find(rows, words[:1]).words[0].occurrences[0]
    blotted(drawn(rows, words), row, col).save(tmp_path / "photo.png")
    page = visit(studio)
    page.locator("#start a[href='#check']").click()
    page.locator("#check input[multiple]").set_input_files(tmp_path / "photo.png")
    report = page.frame_locator("#check iframe")
    expect(report.locator("h1")).to_have_text("Not fully checked")
    assert report.locator("img").evaluate("image => image.decode().then(() => image.width)")
    for letter, verdict in (rows[row][col], "Passed"), ("Q", "Not passed"):
        press(page, "photo.png")
        page.get_by_label(f"Row {row + 1}, column {col + 1}").fill(letter)
        press(page, "It matches the picture")
        expect(report.locator("h1")).to_have_text(verdict)
    assert onceword.check(downloaded(page, lambda: press(page, "Repair"))).ok


def test_a_faulty_pdf_is_checked_and_repaired(studio, visit, tmp_path):
    from fpdf import FPDF

    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Courier", size=20)
    for line in (
        "O T T E R X",
        "Q W P L K J",
        "H E R Z N V",
        "M B V C X Q",
        "K J W Q P L",
        "",
        "otter",
        "heron",
    ):
        pdf.cell(0, 12, line, new_x="LMARGIN", new_y="NEXT")
    pdf.output(tmp_path / "faulty.pdf")
    page = visit(studio)
    page.get_by_role("link", name="Find and repair").click()
    page.locator("#check input[multiple]").set_input_files(tmp_path / "faulty.pdf")
    report = page.frame_locator("#check iframe")
    expect(report.locator("td.wrong")).to_have_text("ZO")
    mended = downloaded(page, lambda: press(page, "Repair"))
    expect(page.locator("#check-side")).to_contain_text("1 cell changed")
    assert onceword.check(mended).ok and words_in(mended) == ["heron", "otter"]


def test_an_impossible_request_has_a_button_that_works(studio, visit):
    studio.write('words = ["elephant", "cat"]\nseed = 1')
    page = visit(studio)
    step(page, "Rules")
    enter(page, "Grid size", "huge")
    expect(page.locator("[data-option=size] .fault")).to_contain_text("huge")
    enter(page, "Grid size", "4")
    press(page, "Leave out 'elephant'")
    page.wait_for_selector("#sheet img")
    assert "elephant" not in studio.read("lists.json")
    press(page, "Undo")
    press(page, "Use “Grid size” 8")
    expect(page.get_by_label("Grid size")).to_have_value("8")
    assert proofed(page, studio) and "elephant" in studio.read()


def test_two_tabs_and_an_outside_edit_are_noticed(studio, visit):
    studio.write('words = ["cat"]\nseed = 1')
    first, second = visit(studio), visit(studio)
    second.wait_for_selector(".entries")
    unaware = studio.call("state")
    second.route("**/api/state", lambda route: route.fulfill(json=unaware))
    enter(first, "Word", "dog")
    expect(first.locator("#saved")).to_have_text("Saved")
    enter(second, "Word", "owl")
    expect(second.locator("#toast")).to_contain_text("not saved")
    expect(second.get_by_label("Word", exact=True).first).to_have_value("dog")
    studio.write(studio.read("lists.json").replace("dog", "hen"), "lists.json")
    expect(first.get_by_label("Word", exact=True).first).to_have_value("hen")
    expect(first.locator("#toast")).to_contain_text("changed elsewhere")


def test_an_import_that_waits_for_an_answer_overwrites_no_later_edit(studio, visit):
    studio.write('words = ["cat"]')
    page = visit(studio)
    page.wait_for_selector(".entries")
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Word,Extra\nowl,it hoots\n"}
    page.locator("#panel input[multiple]").set_input_files(sheet)
    page.wait_for_selector("dialog .readings")
    studio.write('words = ["hen"]')
    expect(page.locator(".entries input").first).to_have_value("hen")
    press(page, "It holds clues")
    expect(page.locator("#panel")).to_contain_text("Add these again")
    assert studio.read() == 'words = ["hen"]'


def test_a_double_click_removes_one_section(studio, visit):
    studio.write("".join(f'[[sections]]\ntitle = "{n}"\nwords = ["cat"]\n' for n in "ABC"))
    page = visit(studio)
    page.get_by_label("Part of the book").select_option("A")
    page.get_by_label("Remove this section").evaluate("it => { it.click(); it.click(); }")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert [each["title"] for each in studio.call("state")["values"]["sections"]] == ["B", "C"]


def test_leaving_the_page_saves_what_is_being_typed(studio, visit):
    studio.write('words = ["cat"]')
    page = visit(studio)
    page.get_by_label("Word", exact=True).first.fill("dog")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert "dog" in studio.read("lists.json")


def test_an_earlier_save_does_not_vouch_for_later_typing(studio, visit):
    studio.write('words = ["cat"]')
    page = visit(studio)
    before, held = proofed(page, studio), []
    page.clock.install(time=0)
    page.clock.pause_at(60)  # So the typing never pauses for long enough to be saved.
    page.route("**/edit", lambda route: held.append(route), times=1)
    with page.expect_request("**/edit"):
        enter(page, "Word", "dog")
    page.get_by_label("Clue", exact=True).first.fill("It barks")
    held[0].continue_()
    expect(page.locator("#sheet img").first).not_to_have_attribute("src", before)
    assert page.locator("#saved").text_content() == "Saving…"


def test_all_that_is_typed_is_kept(studio, visit):
    studio.write('words = ["cat"]')
    page = visit(studio)
    page.get_by_label("Word", exact=True).last.click()
    for text, key in ("fog", "Tab"), ("Low cloud", "Enter"), ("dew", "Tab"), ("Wet grass", "End"):
        page.keyboard.type(text)
        page.keyboard.press(key)
    expect(page.locator("#saved")).to_have_text("Saved")
    entries = studio.call("words")["lists"][0]["entries"]
    assert [(e["word"], e["clue"]) for e in entries[1:]] == [
        ("fog", "Low cloud"),
        ("dew", "Wet grass"),
    ]
    page.get_by_text("Add or replace words").click()
    page.get_by_label("Paste or type").fill("half a list")
    page.reload()
    expect(page.get_by_label("Paste or type")).to_have_value("half a list")


def test_a_build_gives_the_config_its_seed_and_a_new_section_one_puzzle(studio, visit, tmp_path):
    studio.write('words = ["cat", "dog"]')
    page = visit(studio)
    press(page, "Add a section")
    expect(page.get_by_alt_text("Puzzle 2")).to_be_visible()
    expect(page.locator("#facts")).to_contain_text("2 puzzles")
    step(page, "Look")
    expect(page.get_by_label("Part of the book")).to_have_value("The whole book")
    book = downloaded(page, lambda: press(page, "Download PDF"))
    onceword.book(tmp_path / "b", config=studio.folder / "book.toml", jobs=1)
    assert book.read_bytes() == (tmp_path / "b/book.pdf").read_bytes()


def test_a_build_outlasts_a_reload_and_can_be_cancelled(studio, visit):
    studio.write('words = ["cat"]')
    studio.job("build/pdf")
    before = (studio.folder / "book/book.pdf").read_bytes()
    studio.write(SLOW)
    page = visit(studio)
    press(page, "Stop")
    expect(page.locator("#sheet")).to_contain_text("The preview was stopped")
    step(page, "Download")
    press(page, "Build: Print-ready PDF")
    expect(page.locator("#job")).to_be_visible()
    page.reload()
    press(page, "Cancel")
    expect(page.locator("#toast")).to_contain_text("Cancelled")
    assert (studio.folder / "book/book.pdf").read_bytes() == before
    studio.edit(hardest=None)
    assert studio.job("build/pdf")["state"] == "done"


def test_work_goes_on_after_a_restart(visit, tmp_path):
    with Studio(tmp_path / "project") as studio:
        page = visit(studio)
        press(page, "A hard puzzle")
        press(page, "Built-in words")
        page.get_by_label("Space").check()
        press(page, "Use the chosen words")
        page.wait_for_selector(".entries")
        shown = proofed(page, studio)
        workers = psutil.Process(studio.process.pid).children()
        assert visit.faults == []
    expect(page.locator("#offline")).to_contain_text("Your work is saved")
    assert workers and not psutil.wait_procs(workers, PATIENCE)[1]
    visit.faults.clear()  # The browser told of the request that failed.
    with Studio(tmp_path / "project") as studio:
        page = visit(studio)
        assert proofed(page, studio) == shown
        page.close()
