"""No option is ignored in silence: it changes the output, or is refused, or its key is noted."""

import json
import shutil
import webbrowser
import zipfile
from pathlib import Path

import pymupdf_fonts
import pytest
from PIL import Image

import onceword
from onceword import fractal
from onceword.fractal.spec import FractalLookSpec, FractalShowSpec
from onceword.spec.book import BookSpec
from onceword.spec.look import LookSpec
from onceword.spec.option import PRINTED
from onceword.spec.printing import PrintSpec

WORDS = "word,clue\ncat,It purrs\ndog,It barks\nowl,It hoots\n"
WISHES = {
    "lowercase": True,
    "wording": dict.fromkeys(["rule_wrap", "start", "start_and_step", "fractal_words"], "Reworded"),
    "list": "clues",
    "word_bank": True,
    "first_letters": True,
    "instruction": "Go!",
    "no_reveal": True,
    "font": "font.ttf",
    "style": "kids",
    "picture": "cat",
    "fact": "Owls hoot.",
    "letter_size": 45,
    "bleed": True,
    "large_print": True,
    "tiled": True,
    "hints": "steps",
    "hide_fill": True,
    "solution": True,
    "paper": "a4",
    "name_line": True,
    "title": "Pets",
    "caption": "Three of them",
    "trim": "6x9",
    "paper_colour": "cream",
    "without": "contents",
    "subtitle": "Volume 1",
    "author": "A. Setter",
    "copyright": "Free to copy",
    "isbn": "9780000000002",
    "blurb": "Good fun",
    "cover_picture": "cover.png",
    "cover_colour": "#102030",
    "cover_puzzle": 2,
    "cover_wrap": "cover.png",
    "puzzles_per_page": 2,
    "solutions_per_page": 2,
    "worksheets": True,
    "pages": [{"title": "Hello", "text": "Welcome"}],
    "show_difficulty": True,
    "hide_rules": True,
    "level": 2,
    "at": "2,2",
    "size": 3,
    "word": "heron",
}
"""A value for each option of the look. A new option fails here until it has one."""
BESIDES = {"hide_fill": {"solution": True}, "wording": {"hints": "starts"}}
"""What a single puzzle must show for the option to matter."""
NEED_A_COLLECTION = {"font_face"}
"""These are tested with the fonts."""
ALREADY_SO = {
    ("solution", "json"),
    ("solution", "html"),
    ("hide_fill", "text"),
    ("hide_fill", "csv"),
}
BOOKS = {
    "book": {},
    "worksheets": {"worksheets": True},
    "assets": {"format": "assets"},
    "html book": {"format": "html"},
    "json book": {"format": "json"},
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "font.ttf").write_bytes(bytes(pymupdf_fonts.myfont("spacemo")))
    (folder / "pets.csv").write_text(WORDS)
    Image.new("RGB", (40, 40), "red").save(folder / "cover.png")
    options = {"words_file": folder / "pets.csv", "size": 6, "seed": 1}
    onceword.save(onceword.generate(wrap=True, **options), folder / "torus.json")
    onceword.save(onceword.generate(**options), folder / "flat.json")
    fractal.save(fractal.generate({"otter": 1, "heron": 2}, seed=1), folder / "river.json")
    return folder


@pytest.fixture(autouse=True)
def _among_the_files(files, tmp_path, monkeypatch):
    shutil.copytree(files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda _: True)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + "}"
    return f"[{toml(value[0])}]" if isinstance(value, list) else json.dumps(value)


def config(**keys):
    Path("c.toml").write_text("".join(f"{key} = {toml(value)}\n" for key, value in keys.items()))
    return "c.toml"


def refused_option(call, **options):
    with pytest.raises(onceword.InputError, match="has no effect") as caught:
        call(**options)
    assert caught.value.kind == "option"
    return caught.value.option


@pytest.mark.parametrize("output", LookSpec.outputs)
def test_each_option_changes_a_puzzles_file_or_is_refused(output):
    puzzle, plain = onceword.load("torus.json"), {}

    def saved(**options):
        notes = onceword.save(puzzle, "out", format=output, **options)
        return Path("out").read_bytes(), [note.option for note in notes]

    for name in LookSpec.options.keys() - {"format"} - NEED_A_COLLECTION:
        wish = {name: "letter" if name == "paper" and output != "docx" else WISHES[name]}
        base = BESIDES.get(name, {}) if output not in ("json", "html") else {}
        base = {"list": "clues"} if name == "word_bank" and output != "json" else base
        before = plain[str(base)] = plain.get(str(base)) or saved(**base)[0]
        if LookSpec.options[name].works_for(output):
            assert saved(**base, **wish)[0] != before, name
        elif (name, output) in ALREADY_SO:
            assert saved(**base, **wish) == (before, []), name
        else:
            assert refused_option(saved, **base, **wish) == name
            assert saved(**base, config=config(**wish)) == (before, [name])


@pytest.mark.parametrize("output", BookSpec.outputs)
def test_each_option_changes_a_book_or_is_refused(output, monkeypatch):
    monkeypatch.setattr("onceword.books.assets.transparent_png", lambda _: b"")  # The SVG tells.

    def built(**options):
        shutil.rmtree("b", ignore_errors=True)
        given = {"words_file": "pets.csv", "size": 6, "wrap": True, "puzzles": 2, "seed": 1}
        notes = onceword.book("b", jobs=1, **given | BOOKS[output] | options).notes
        stored = [Path("b/report.json"), Path("b/puzzles/0001.json")]
        made = [
            *Path("b").glob("book.*"),
            *Path("b").glob("cover.*"),
            *sorted(Path("b").glob("assets/*")),
        ] or stored
        return [file.read_bytes() for file in made], [n.option for n in notes if n.kind == "option"]

    before, _ = built()
    names = {*PrintSpec.options, "title", "caption", "show_difficulty"} - NEED_A_COLLECTION
    for name in names - BOOKS[output].keys():
        wish = {name: WISHES[name]}
        if name in ("letter_size", "large_print") and output not in PRINTED:
            open_size = {"words_file": None, "theme": "animals", "size": None, "preset": "expert"}
            assert built(**open_size, **wish)[0] != built(**open_size)[0], name
        elif (name, output) == ("name_line", "worksheets"):
            assert built(name_line=False)[0] != before
        elif name == "word_bank" and output not in ("json book", "assets"):
            assert built(list="clues", **wish)[0] != built(list="clues")[0]
        elif BookSpec.options[name].works_for(output) or (name, output) == ("worksheets", "book"):
            assert built(**wish)[0] != before, name
        else:
            assert refused_option(built, **wish) == name
            assert built(config=config(**wish)) == (before, [name])


@pytest.mark.parametrize("output", FractalShowSpec.outputs)
def test_each_option_changes_a_fractals_file_or_is_refused(output):
    def shown(**options):
        return fractal.show("river.json", format=output, **options)

    before = shown()
    names = FractalShowSpec.options.keys() - NEED_A_COLLECTION
    for name in names - {"format", "encoding", "time_limit"}:
        if FractalShowSpec.options[name].works_for(output):
            assert shown(**{name: WISHES[name]}) != before, name
        else:
            assert refused_option(shown, **{name: WISHES[name]}) == name
    assert FractalLookSpec.options.keys() < FractalShowSpec.options.keys()


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("generate cat --large-print -o o.html", "on HTML; it is for PDF, SVG, PNG and DOCX"),
        ("generate elephant --size 3 --paper a4", "--paper has no effect on text"),
        ("generate cat --hide-fill -o o.pdf", "--hide-fill has no effect without --solution"),
        ("generate cat --tiled -o o.pdf", "--tiled has no effect without --wrap"),
        ("generate cat --preset wrap --no-wrap --tiled -o o.pdf", "without --wrap"),
        ("generate cat --reuse-cells", "--reuse-cells has no effect without --wrap"),
        ("generate cat --font-face Bold -o o.pdf", "--font-face has no effect without --font"),
        ("generate cat --header", "--header has no effect without --words"),
        ("generate cat --solution --no-reveal -o o.html", "has no effect with --no-reveal"),
        ("play cat --reuse-cells -o o.html", "without --wrap"),
        ("render torus.json --tiled -o o.docx", "on DOCX; it is for PDF, SVG and PNG"),
        ("render flat.json --word-bank -o o.pdf", "--word-bank has no effect without --list"),
        ("render flat.json --tiled -o o.pdf", "without --wrap"),
        ("repair flat.json --lowercase -o o.json", "--lowercase has no effect on JSON"),
        ("book cat --worksheets --trim 6x9 -o o", "on PDF worksheets; it is for a printed book"),
        ("book cat --worksheets --format html -o o", "--worksheets has no effect on an HTML book"),
        ("book cat --paper a4 --dry-run", "on a printed book; it is for PDF worksheets"),
        ("book cat --strict --format json -o o", "--strict has no effect on a JSON book"),
        ("book cat --layout rows -o o", "--layout has no effect without --words or --pool"),
        ("book cat --tiled -o o", "without --wrap"),
        ("export cat --size 4 --reuse-cells -o o.cnf", "--reuse-cells has no effect without"),
        ("export cat --size 4 --title Pets -o o.cnf", "No such option"),
        ("export cat --size 4 --time-limit 5 -o o.cnf", "No such option"),
        ("find torus.json --tiled --json", "--tiled has no effect on JSON"),
        ("fractal generate cat:1 --paper a4", "on text; it is for PDF, SVG and PNG"),
        ("fractal show river.json --solution -o o.json", "--solution has no effect on JSON"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused_before_any_work(cli, command, said):
    result = cli(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr
    assert not list(Path().glob("o*"))


@pytest.mark.parametrize(
    "command",
    [
        "generate cat --solution --list words --no-name-line -o o.json",
        "generate cat --preset wrap --tiled --reuse-cells -o o.svg",
        "generate - --header",
        "render torus.json --tiled --wrap -o o.svg",
        "repair torus.json --tiled -o o.svg",
        "book cat --worksheets --trim 8.5x11 --puzzles-per-page 1 --solutions-per-page 1 --dry-run",
        "book --pool pets.csv --count 2 --header --solution --hide-fill --dry-run",
    ],
)
def test_a_flag_that_works_or_asks_for_what_is_so_passes_in_silence(cli, command):
    result = cli(*command.split(), input="Pets\ncat\n")
    assert result.exit_code == 0
    assert "no effect" not in result.output


@pytest.mark.parametrize(
    "command",
    [
        "generate cat -o o.html",
        "render flat.json -o o.csv",
        "play cat -o o.html",
        "play flat.json -o o.html",
        "book cat --format html -o o",
        "book cat --format json --dry-run",
    ],
)
def test_a_configs_key_only_gets_a_note(cli, command):
    result = cli(*command.split(), "--config", config(style="kids"))
    assert result.exit_code == 0
    assert result.output.count("Warning: c.toml: style has no effect on") == 1


@pytest.mark.parametrize(
    "command",
    ["render flat.json -o o.csv", "play flat.json -o o.html", "export cat --size 4 -o o.cnf"],
)
def test_a_key_that_only_another_command_takes_gets_a_note(cli, command):
    result = cli(*command.split(), "--config", config(title="Pets"))
    assert result.exit_code == 0
    assert result.stderr.count("Warning: c.toml: title has no effect in this command") == 1


def test_a_sections_own_key_gets_a_note_with_its_line():
    section = '[[sections]]\nwords = ["cat"]\nreuse_cells = true\n'
    Path("c.toml").write_text(f"{section}wrap = true\n{section}")
    [note] = onceword.book("b", config="c.toml", format="json", jobs=1).notes
    assert note == "c.toml, line 7: reuse_cells has no effect without wrap"


def test_a_key_for_worksheets_leaves_the_titles_of_an_html_book_alone():
    options = {"title": "Class 3", "theme": "pets", "format": "html", "jobs": 1}
    onceword.book("b", config=config(worksheets=True), **options)
    assert onceword.load("b/puzzles/0001.json").title == "Pets"


def test_one_wrapping_section_is_enough_for_a_books_flag():
    sections = [{"words": ["cat"]}, {"words": ["dog"], "preset": "wrap"}]
    assert "no effect" not in onceword.preview_book(sections=sections, tiled=True)


def test_a_scheduler_leaves_jobs_nothing_to_do():
    assert refused_option(onceword.preview_book, jobs=2, scheduler="unused") == "jobs"


def test_generate_refuses_a_keyword_and_notes_a_key():
    assert refused_option(onceword.generate, words=["cat"], reuse_cells=True) == "reuse_cells"
    [note] = onceword.generate(["cat"], config=config(reuse_cells=True)).notes
    assert (note.kind, note.option) == ("option", "reuse_cells")


def test_words_for_reading_are_noted_where_our_own_file_has_its_own():
    notes = onceword.load("flat.json", wrap=True, words=["owl"], language="en").notes
    assert [note.option for note in notes] == ["words_file"]


def test_help_names_the_outputs_of_its_own_command(cli):
    def help_of(*command):
        return " ".join(cli(*command, "--help").stdout.split())

    assert "wrapping grid. For PDF, SVG and PNG." in help_of("generate")
    assert "wrapping grid. For a printed book, PDF worksheets and assets." in help_of("book")
    assert "OpenType font. For PDF, SVG and PNG." in help_of("fractal", "show")


def test_a_docx_file_names_the_font():
    onceword.save(onceword.load("flat.json"), "o.docx", font="font.ttf")
    with zipfile.ZipFile("o.docx") as document:
        assert b'w:ascii="Space Mono"' in document.read("word/styles.xml")


def test_an_html_book_names_its_author():
    onceword.book("b", ["cat"], format="html", author="A <B>", puzzles=2, jobs=1)
    assert ">A &lt;B&gt;</p>" in Path("b/book.html").read_text("utf-8")
    assert onceword.check(Path("b")).ok


def test_the_encoding_is_for_word_lists_and_not_for_the_config(cli):
    Path("c.toml").write_text('title = "Café"\n', "utf-8")
    Path("list.txt").write_text("crème\npain\n", "cp1252")
    flags = ["--config", "c.toml", "--words", "list.txt", "--encoding", "cp1252"]
    assert {"Café", "crème"} <= set(cli("generate", *flags).stdout.split())
    assert cli("book", *flags, "--format", "html", "-o", "b").exit_code == 0
    assert "<title>Café</title>" in Path("b/book.html").read_text("utf-8")
