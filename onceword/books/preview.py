"""A book before any solving: its pages measured with stand-in puzzles, and a dry run's text."""

from dataclasses import replace
from itertools import groupby
from textwrap import fill
from typing import TYPE_CHECKING

from onceword.books.folder import FILES_OF, BookFolder
from onceword.books.outputs import outputs_after
from onceword.books.plan import Plan
from onceword.books.repeats import WordCount
from onceword.books.solving import solve
from onceword.books.topics import Planned, Topic
from onceword.core.captions import counted
from onceword.core.errors import Change
from onceword.core.geometry import Shape
from onceword.core.puzzle import Puzzle
from onceword.render.blocks import DoesNotFit
from onceword.resizing import largest_letters, stand_in_for
from onceword.solvers.difficulty import LEVELS

if TYPE_CHECKING:
    from onceword.books.pages.edition import Edition
    from onceword.books.printing import Printed


def measured(plan: Plan, edition: "Edition") -> "Printed":
    """The pages, with room for the longest level. `InputError` names all that cannot be printed."""
    from onceword.books.printing import Printed

    longest = plan.longest_level
    try:
        printed = Printed(edition, [plan.entry(each, stand_in(each), longest) for each in plan])
    except DoesNotFit as error:
        raise _with_advice_on_kept_grids(error, plan) from None
    for level in LEVELS if longest else ():  # The font must have their letters too.
        first = next(iter(plan))
        Printed(replace(edition, cover_puzzle=None), [plan.entry(first, stand_in(first), level)])
    return printed


def _with_advice_on_kept_grids(error: DoesNotFit, plan: Plan) -> DoesNotFit:
    """What to do if the page is too small for grids whose size Onceword chose in an earlier run."""
    misfits = []
    for planned in plan:
        if planned.kept and planned.topic.resolver.is_size_open:
            puzzle, page = solve(planned), plan.proofs.page_for(planned, in_every_style=False)
            if not page.holds(puzzle):
                misfits.append((puzzle, page))
    if not misfits:
        return error
    advice = (
        "\nThe folder's grids are kept, as they may be in print. For new ones that suit this page,"
        " give another --seed; the present book is then copied to earlier/"
    )
    wanted = max(page.letter_size or 0 for _, page in misfits)
    largest = largest_letters(
        wanted, lambda size: all(page.with_letters(size).holds(each) for each, page in misfits)
    )
    error.changes = (Change("make new grids", {"seed": plan.seed + 1}),)
    if largest:
        advice += f". To keep them, give --letter-size {largest}"
        error.changes += (Change(f"use --letter-size {largest}", {"letter_size": largest}),)
    return error.followed_by(advice)


def stand_in(planned: Planned) -> Puzzle:
    """The kept puzzle; or one with the order's shape, rules and words, but no true answers."""
    return stand_in_for(planned.order) if planned.order else solve(planned)


def preview_text(plan: Plan, printed: "Printed | None", folder: BookFolder | None) -> str:
    lines, words = list[str](), WordCount(plan)
    stored = folder.stored if folder else ()
    panels = list(printed.pages.panels("puzzle")) if printed else []
    for topic, own in groupby(plan, lambda planned: planned.topic):
        lines += ["", *_list_as_read(topic)]
        for planned in own:
            puzzle = stand_in(planned)
            words.add(topic, puzzle.words)
            line = f"  {planned}: {Shape.of(puzzle.grid)}, {counted(len(puzzle.words), 'word')}"
            if panel := panels and panels[planned.number - plan.spec.first_number]:
                line += f", letters {panel.letter_size:.3g} pt, list {panel.list_size:.3g} pt"
            lines.append(line + ("; kept" if planned.kept else "; to be remade") * bool(stored))
    lines += _changes(plan, folder) if folder and stored else []
    notes = (*plan.notes, *(printed.notes() if printed else ()))
    lines += ["", *(note.line for note in notes)]
    lines += [str(repeats)] if (repeats := words.repeats()) else []
    summary = counted(len(plan), "puzzle")
    if printed and plan.spec.format != "assets":
        pages = printed.pages
        lines += [f"Preflight: {each.problem}: {each.remedy}" for each in printed.preflight()]
        summary += f", {len(pages):,} pages; solutions {pages.solutions_per_page} a page"
        summary += f" at {printed.solution_size:.3g} pt"
    return "\n".join([*lines[1:], f"{summary}. Nothing was written.\n"])


def _changes(plan: Plan, folder: BookFolder) -> list[str]:
    """Of the stored puzzles that are not kept, those whose titles are gone count as removed."""
    stored = folder.stored
    kept, titles = {each.file for each in plan.kept.values()}, {each.title for each in plan}
    others = [each for each in reversed(stored) if each.file not in kept]
    others.sort(key=lambda each: each.title in titles)
    removed = sorted(others[: max(0, len(stored) - len(plan))], key=lambda each: each.file)
    remade = len(plan) - len(kept)
    return [
        "",
        *(f"To be removed: {each.file.name} {each.title}".rstrip() for each in removed),
        *_file_changes(plan, folder),
        f"{len(kept):,} kept, {remade:,} to be remade, {len(removed):,} to be removed.",
    ]


def _file_changes(plan: Plan, folder: BookFolder) -> list[str]:
    """What would become of the finished files that the run does not simply write anew."""
    now = [(each.kept and each.kept.file, each.title) for each in plan]
    is_same = now == [(each.file, each.title) for each in folder.stored]
    content = next((each.get("content", "") for each in folder.outputs.values() if is_same), "")
    stale = folder.finished_files(but=outputs_after(plan, content, (), folder, is_same))
    names = FILES_OF.get(plan.spec.format, ())
    own = [name for name in names if folder.file(name).exists() and not folder.is_as_written(name)]
    return [
        *(
            f"To be moved to earlier/: {name}"
            for name in dict.fromkeys(n.split("/")[0] for n in stale)
        ),
        *(f"To be renamed, as it is yours: {name}" for name in own),
    ]


def _list_as_read(topic: Topic) -> list[str]:
    heading = " / ".join(
        filter(
            None,
            [topic.home.section, topic.name or ("Numbers" if topic.use == "numbers" else "Words")],
        )
    )
    heading += f", level {topic.level}" if topic.level else ""
    if topic.use == "numbers" or topic.level > 1:
        return [heading]
    # A no-break space keeps each phrase on one line while the list is wrapped.
    texts = "; ".join(entry.text.replace(" ", "\xa0") for entry in topic.words.entries)
    wrapped = fill(texts, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
    entries = counted(len(topic.words.entries), "entry", "entries")
    return [f"{heading} ({entries})", wrapped.replace("\xa0", " ")]
