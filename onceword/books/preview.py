"""A book before any solving: stand-in puzzles to measure pages by, and the text of a dry run."""

from itertools import cycle
from textwrap import fill
from typing import TYPE_CHECKING

from onceword.books.dealing import Deal, Run, Slot
from onceword.books.grading import Grading
from onceword.core.captions import counted
from onceword.core.puzzle import PlacedWord, Puzzle

if TYPE_CHECKING:
    from onceword.books.printing import Printer, PrintPlan


def measured(deal: Deal, printer: "Printer", grading: Grading) -> "PrintPlan":
    """The plan, with room for the longest level. `InputError` names all that cannot be printed."""
    longest, *others = grading.levels_shown or [""]
    plan = printer.plan([grading.entry(slot.place, _stand_in(slot), longest) for slot in deal])
    first = next(iter(deal))
    for level in others:  # The font must have their letters too.
        printer.plan([grading.entry(first.place, _stand_in(first), level)])
    return plan


def _stand_in(slot: Slot) -> Puzzle:
    """A puzzle with the slot's shape, rules, words and letters, but no true answers."""
    order, request = slot.order, slot.order.request
    shape, letters = request.shape, cycle(letter for letter, _ in request.fill)
    cells = [None if c in shape.holes else next(letters) for c in range(shape.rows * shape.cols)]
    words = [
        PlacedWord(word.text, "".join(word.letters), 0, 0, (0, 1), word.secret, word.clue)
        for word in request.words
    ]
    return Puzzle(
        grid=shape.grid(cells),
        words=tuple(words),
        title=order.title,
        rules=request.rules,
        language=order.language,
    )


def preview_text(deal: Deal, plan: "PrintPlan | None") -> str:
    lines: list[str] = []
    run = None
    for index, slot in enumerate(deal):
        if slot.run is not run:
            run = slot.run
            lines += ["", *_list_as_read(run)]
        request = slot.order.request
        line = f"  {slot.place}: {request.shape}, {counted(len(request.words), 'word')}"
        if plan:
            line += f", letters {plan.letter_sizes[index]:.3g} pt"
            line += f", list {plan.list_sizes[index]:.3g} pt"
        lines.append(line)
    lines += ["", *(f"Warning: {note}" for note in deal.notes + (plan.warnings if plan else ()))]
    summary = counted(len(deal), "puzzle")
    if plan:
        lines += [f"Preflight: {each.problem}: {each.remedy}" for each in plan.preflight]
        summary += f", {plan.pages:,} pages; solutions {plan.solutions_per_page} a page"
        summary += f" at {plan.solution_size:.3g} pt"
    return "\n".join([*lines[1:], f"{summary}. Nothing was written.\n"])


def _list_as_read(run: Run) -> list[str]:
    heading = " / ".join(filter(None, [run.section, run.name or "Words"]))
    # A no-break space keeps each phrase on one line while the list is wrapped.
    texts = "; ".join(entry.text.replace(" ", "\xa0") for entry in run.words.entries)
    wrapped = fill(texts, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
    entries = counted(len(run.words.entries), "entry", "entries")
    return [f"{heading} ({entries})", wrapped.replace("\xa0", " ")]
