"""Page sizes and colours, as people outside and inside America write them."""

from pathlib import Path

import pytest

import onceword
from onceword.spec.book import book_spec


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("A4", (8.27, 11.69)),
        ("a5", (5.83, 8.27)),
        ("b5", (6.93, 9.84)),
        ("letter", (8.5, 11)),
        ("21x29.7cm", (8.27, 11.69)),
        ("21 cm × 29,7 cm", (8.27, 11.69)),
        ("148 x 210 mm", (5.83, 8.27)),
        ("15.24cm x 9in", (6, 9)),
        ("6.125x9.25", (6.125, 9.25)),
    ],
)
def test_a_trim_is_named_or_measured(typed, inches):
    assert book_spec({"trim": typed}).trim == inches


@pytest.mark.parametrize(
    ("typed", "said"), [("148x210", "add cm or mm"), ("21x29mm", "0.83x1.14"), ("a9", "a4, a5")]
)
def test_a_wrong_trim_says_what_to_write(typed, said):
    with pytest.raises(onceword.InputError, match=said):
        book_spec({"trim": typed})


def test_a4_is_a_trim_that_can_be_printed(cli):
    def preflight(trim):
        return cli("book", "cat", "--trim", trim, "--dry-run").stdout

    assert "a trim of" not in preflight("a4")
    assert "a trim of" in preflight("21x30cm")


def test_color_is_a_flag_a_key_and_a_keyword(cli):
    Path("c.toml").write_text('cover_color = "#102030"\npaper_color = "cream"\n')
    usual = {"words": ["cat"], "seed": 1, "jobs": 1}
    onceword.book("british", cover_colour="#102030", paper_colour="cream", **usual)
    onceword.book("keyword", cover_color="#102030", paper_color="cream", **usual)
    onceword.book("key", config="c.toml", **usual)
    flags = "--cover-color #102030 --paper-color cream --seed 1 --jobs 1 -o flag"
    assert cli("book", "cat", *flags.split()).exit_code == 0
    folders = ("british", "keyword", "key", "flag")
    assert len({Path(each, "manifest.json").read_bytes() for each in folders}) == 1


def test_two_spellings_of_one_option_are_refused():
    with pytest.raises(onceword.InputError, match="paper_color: it is another spelling"):
        book_spec({"paper_colour": "white", "paper_color": "cream"})
