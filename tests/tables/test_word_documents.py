"""A DOCX file is read as it is shown, for lists and for grids."""

import docx
import pytest
from docx.enum.section import WD_SECTION
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import onceword
from onceword.spec.edge import spec_from
from onceword.spec.puzzle import ListFileSpec
from onceword.wordlists.collection import read_lists

GRID = ["OWLXQZ", "JKVQXZ", "MOLEQJ", "ZQXVKJ", "TOADXQ"]
LISTS = {"Wood": ["owl", "mole", "red fox"], "Sea": ["eel", "crab", "seal"]}
CLUES = {"owl": "It hoots", "mole": "It digs tunnels in the lawn", "toad": "Warty"}
SPACES = nsdecls("w") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{content}</w:p>"


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def text_box(*lines):
    inside = "".join(paragraph(run(line)) for line in lines)
    box = f"<w:pict><w:txbxContent>{inside}</w:txbxContent></w:pict>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"


def elements(xml):
    return list(parse_xml(f"<w:body {SPACES}>{xml}</w:body>"))


class Page:
    def __init__(self, folder):
        self.document, self.file = docx.Document(), folder / "a.docx"

    def lines(self, *texts, style=None):
        for text in texts:
            self.document.add_paragraph(text, style)

    def xml(self, xml):
        for element in elements(xml):
            self.document.element.body[-1].addprevious(element)

    def table(self, rows):
        table = self.document.add_table(len(rows), len(rows[0]))
        for row, texts in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text, *more = text.split("\n")
                for line in more:
                    cell.add_paragraph(line)
        return table

    def path(self):
        self.document.save(self.file)
        return self.file

    def lists(self):
        found = read_lists(self.path(), spec_from(ListFileSpec, {})).lists
        return {item.name: item.words.entries for item in found}

    def words(self):
        return {name: [e.text for e in entries] for name, entries in self.lists().items()}

    def missing(self):
        report = onceword.check(self.path())
        assert len(report.puzzles) == 1 and not report.unreadable
        return [finding.word.lower() for finding in report.puzzles[0].findings]


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


SHOWING_HARE = {
    "insertion": paragraph(f"<w:ins>{run('ha')}</w:ins>{run('re')}"),
    "deletion": paragraph(f"{run('hare')}<w:del>{run('m')}</w:del>"),
    "move": paragraph(f"<w:moveFrom>{run('elk')}</w:moveFrom>", "<w:rPr><w:moveFrom/></w:rPr>")
    + paragraph(f"<w:moveTo>{run('hare')}</w:moveTo>"),
    "deleted mark": paragraph(run("ha"), "<w:rPr><w:del/></w:rPr>") + paragraph(run("re")),
    "hidden": paragraph(run("elk", "<w:vanish/>"))
    + paragraph(run("hare", '<w:vanish w:val="0"/>')),
    "hidden by a style": paragraph(run("elk"), '<w:pStyle w:val="Key"/>') + paragraph(run("hare")),
    "two styles cancel": paragraph(
        run("hare", '<w:rStyle w:val="Unseen"/>'), '<w:pStyle w:val="Key"/>'
    )
    + paragraph(""),
    "placeholder": "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>"
    f"{paragraph(run('Type here'))}</w:sdtContent></w:sdt>"
    f"<w:sdt><w:sdtContent>{paragraph(run('hare'))}</w:sdtContent></w:sdt>",
    "nested field": paragraph(
        f"{field('begin') * 2}{field('separate')}{run('elk')}{field('end')}"
        f"<w:r><w:instrText>IF</w:instrText></w:r>{field('separate')}{run('hare')}{field('end')}"
    ),
    "column break": paragraph(f'<w:r><w:br w:type="column"/></w:r>{run("hare")}'),
}


@pytest.mark.parametrize("kind", SHOWING_HARE)
def test_only_what_is_shown_is_read(kind, page):
    styles = page.document.styles
    styles.add_style("Unseen", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    styles.add_style("Teacher", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    styles.add_style("Key", WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Teacher"]
    page.lines("owl", "mole")
    page.xml(SHOWING_HARE[kind])
    page.lines("toad")
    assert page.words() == {"": ["owl", "mole", "hare", "toad"]}
    page.document.element.body.insert(0, page.table(GRID)._tbl)
    assert page.missing() == ["hare"]


@pytest.mark.parametrize(("language", "text"), [("de", "WEIß"), ("tr-TR", "WEİß")])
def test_capitals(language, text, page):
    page.xml(paragraph(run("weiß", f'<w:caps/><w:lang w:val="{language}"/>')))
    assert page.words() == {"": [text]}


def test_deleted_rows_and_cells_leave_no_hole(page):
    table = page.table([row[0] + "Y" + row[1:] for row in GRID])
    table.rows[2]._tr.get_or_add_trPr().extend(elements("<w:del/>"))
    for cell in table.columns[1].cells:
        cell._tc.get_or_add_tcPr().extend(elements("<w:cellDel/>"))
    page.lines("owl", "mole", "toad")
    assert page.missing() == ["mole"]


def test_a_text_box_is_read_once_wherever_it_is_anchored(page):
    page.xml(paragraph(text_box("owl", "mole", "hare")))
    assert page.words() == {"": ["owl", "mole", "hare"]}
    box = page.document.paragraphs[0].runs[0]._r
    page.table(GRID).cell(1, 1).paragraphs[0]._p.append(box)
    assert page.missing() == ["hare"]


@pytest.mark.parametrize("start", [WD_SECTION.CONTINUOUS, WD_SECTION.NEW_COLUMN])
def test_a_section_may_start_no_page(start, page):
    page.table(GRID)
    page.lines("owl", "mole")
    page.document.add_section(start)
    page.lines("toad", "hare")
    assert page.missing() == ["hare"]
    page.document.add_section(WD_SECTION.NEW_PAGE)
    page.table([row[::-1] for row in GRID])
    page.lines("owl", "mole", "toad")
    assert [each.page for each in onceword.check(page.path()).puzzles] == [1, 2]


@pytest.mark.parametrize("form", ["List Number", "List Bullet", "dash", "tab", "table", "under"])
def test_a_title_over_one_list(form, page):
    page.lines("Name: ________")
    page.lines("Night Animals", style="Title")
    page.lines("Find all of these words in the grid.")
    if form == "table":
        page.table([["Word", "Definition"], *CLUES.items()])
        page.lines("Quiz on Monday")
    for word, clue in CLUES.items():
        if form.startswith("List"):
            page.lines(f"{word}: {clue}", style=form)
        elif form == "under":
            page.document.add_paragraph().add_run(word).bold = True
            page.lines(clue)
        elif form != "table":
            page.lines(word + {"dash": " – ", "tab": "\t"}[form] + clue)
    page.lines(*["Good luck!"] * form.startswith("List"))
    found = {name: {e.text: e.clue for e in entries} for name, entries in page.lists().items()}
    assert found == {"Night Animals": CLUES}


@pytest.mark.parametrize("heading", ["style", "bold"])
@pytest.mark.parametrize("form", ["lines", "soft breaks", "numbers", "commas", "row", "table"])
def test_headings_over_lists(heading, form, page):
    page.lines("Animals", style="Title")
    for name, words in LISTS.items():
        style = "Heading 2" if heading == "style" else None
        page.document.add_paragraph(style=style).add_run(name).bold = heading == "bold"
        if form == "table":
            page.table([["Word", "Meaning"], *([word, "beast"] for word in words)])
        elif form == "row":
            page.table([words])
        elif form in ("soft breaks", "commas"):
            page.lines((", " if form == "commas" else "\n").join(words))
        else:
            page.lines(*words, style="List Number" if form == "numbers" else None)
    assert page.words() == LISTS


def test_a_plain_line_between_tables_heads_the_second(page):
    page.lines("Animals", style="Title")
    page.lines("By Ms Lee")
    for name, words in LISTS.items():
        page.lines(name, style="Heading 1" if name == "Wood" else None)
        page.table([["Word", "Clue"], *([word, ""] for word in words)])
    assert page.words() == LISTS


def test_an_outline(page):
    for name, words in LISTS.items():
        page.lines(name, style="List Bullet")
        for word in words:
            level = '<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>'
            page.xml(paragraph(run(word), level))
    assert page.words() == LISTS


def test_a_stressed_word_is_no_heading(page):
    page.lines("owl", "mole")
    page.document.add_paragraph().add_run("toad").bold = True
    page.lines("hare", "fox")
    assert page.words() == {"": ["owl", "mole", "toad", "hare", "fox"]}


def test_words_in_a_table_of_four_columns(page):
    words = ["owl", "mole", "red fox", "hare", "eel", "crab", "seal", "cod"]
    page.lines("Week 3", style="Heading 1")
    page.table([words[:4], words[4:]])
    assert page.words() == {"Week 3": words}


@pytest.mark.parametrize("titled", [False, True])
def test_a_table_that_only_arranges_lines(titled, page):
    page.table([*[list(LISTS)] * titled, ["\n".join(words) for words in LISTS.values()]])
    assert page.words() == (LISTS if titled else {"": LISTS["Wood"] + LISTS["Sea"]})
