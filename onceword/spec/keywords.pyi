# Written by scripts/options.py from the declared options. Do not edit.

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from onceword.core.files import Source

class Config(TypedDict, total=False):
    config: Source | None

class Time(TypedDict, total=False):
    time_limit: float | None

class Making(Time, total=False):
    seed: int | None
    title: str | None

class Passage(TypedDict, total=False):
    passage: str | None
    reference: str | None

class Placement(TypedDict, total=False):
    fit: bool | None
    min_crossings: int | None
    max_crossings: int | None
    min_wrapped: int | None
    min_skewed: int | None
    pin: str | Iterable[str] | None
    reuse_cells: bool | None

class Language(TypedDict, total=False):
    language: str | None

class Rules(Language, total=False):
    keep_accents: bool | None
    directions: str | Sequence[str] | None
    max_step: int | None
    wrap: bool | None

class Encoding(TypedDict, total=False):
    encoding: str | None

class ListFile(Encoding, total=False):
    header: bool | None
    separator: str | None
    columns: str | None
    layout: str | None

class Words(ListFile, total=False):
    words_file: Source | None

class Find(Words, Rules, total=False): ...

class Promise(Find, total=False):
    message: str | None
    camouflage: int | None
    absent: str | Iterable[str] | None
    blocklist: Source | Iterable[Source] | None
    no_blocklist: bool | None

class Grid(Promise, Placement, Passage, Making, total=False):
    preset: str | None
    size: int | str | tuple[int, int] | None
    shape: Source | None
    count: int | None
    numbers: int | str | None
    secret: str | Iterable[str] | None
    fill: str | None
    alphabet: str | None
    no_fill: bool | None
    weave: str | None
    hardest: int | None

class Single(Grid, Config, total=False):
    theme: str | None

class Puzzle(Single, total=False):
    proof: Source | None

class Sheet(TypedDict, total=False):
    paper: str | None
    name_line: bool | None

class Font(TypedDict, total=False):
    font: Source | None
    font_face: str | None

class Case(TypedDict, total=False):
    lowercase: bool | None

class Text(Case, total=False):
    wording: Mapping[str, str] | None

class Task(Case, total=False):
    list: str | None
    word_bank: bool | None
    first_letters: bool | None
    no_reveal: bool | None

class Player(Task, Text, total=False): ...

class Panel(Task, Font, total=False):
    picture: Source | None
    fact: str | None
    instruction: str | None
    letter_size: float | None
    style: Source | None
    large_print: bool | None
    tiled: bool | None
    hints: str | None
    hide_fill: bool | None

class Look(Panel, Player, Sheet, total=False):
    solution: bool | None
    format: str | None

class Render(Look, Config, total=False): ...

class Load(Find, total=False):
    page: int | None

class Jobs(TypedDict, total=False):
    jobs: int | None

class Check(Promise, Jobs, total=False):
    expect: int | None
    sensitive: bool | None
    strict: bool | None

class Repair(Promise, total=False):
    seed: int | None
    time_limit: float | None

class Export(TypedDict, total=False):
    encoding: str | None
    header: bool | None
    separator: str | None
    columns: str | None
    layout: str | None
    words_file: Source | None
    language: str | None
    keep_accents: bool | None
    directions: str | Sequence[str] | None
    max_step: int | None
    wrap: bool | None
    message: str | None
    camouflage: int | None
    absent: str | Iterable[str] | None
    blocklist: Source | Iterable[Source] | None
    no_blocklist: bool | None
    fit: bool | None
    min_crossings: int | None
    max_crossings: int | None
    min_wrapped: int | None
    min_skewed: int | None
    pin: str | Iterable[str] | None
    reuse_cells: bool | None
    seed: int | None
    preset: str | None
    size: int | str | tuple[int, int] | None
    shape: Source | None
    count: int | None
    secret: str | Iterable[str] | None
    fill: str | None
    alphabet: str | None
    no_fill: bool | None
    weave: str | None
    hardest: int | None
    config: Source | None
    theme: str | None

class PlayedBook(Player, total=False):
    author: str | None

class BookPanel(Panel, total=False):
    puzzles_per_page: int | None
    solutions_per_page: int | None

class Print(BookPanel, PlayedBook, total=False):
    trim: str | tuple[float, float] | None
    paper_colour: str | None
    paper_color: str | None
    subtitle: str | None
    copyright: str | None
    isbn: str | None
    blurb: str | None
    cover_picture: Source | None
    cover_colour: str | None
    cover_color: str | None
    cover_puzzle: int | None
    cover_wrap: Source | None
    bleed: bool | None
    without: str | Iterable[str] | None
    worksheets: bool | None
    paper: str | None
    name_line: bool | None
    pages: Mapping[str, str] | Iterable[Mapping[str, str]] | None

class Output(Print, total=False):
    format: str | None
    strict: bool | None

class Section(Grid, BookPanel, total=False):
    theme: str | Iterable[str] | None
    collection: str | Iterable[str] | None
    pool: Source | None
    puzzles: int | None
    caption: str | None
    order: str | None
    show_difficulty: bool | None
    levels: int | None

class Book(Section, Output, Jobs, Config, total=False):
    sections: Mapping[str, Any] | Iterable[Mapping[str, Any]] | None
    first_number: int | None
    exclude: Source | Iterable[Source] | None
    redo: int | Iterable[int] | None
    scheduler: str | None

class Hiding(TypedDict, total=False):
    hide_rules: bool | None

class Fractal(Making, Language, Hiding, total=False):
    size: int | None
    block: int | None
    message: str | None

class FractalSolve(Encoding, Time, total=False): ...

class FractalLook(Text, Font, Sheet, Hiding, total=False):
    solution: bool | None
    format: str | None

class FractalShow(FractalLook, FractalSolve, total=False):
    level: int | None
    at: str | tuple[int, int] | None
    size: int | str | tuple[int, int] | None
    word: str | None
