"""What a worksheet shows of its cells, which openpyxl does not tell of a sheet that it streams."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO, Any

from lxml import etree  # type: ignore[import-untyped]
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

Place = tuple[int, int]
"""A row and a column, both from 1."""

_X = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_LAST_COLUMN = 16_384


@dataclass
class View:
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[tuple[range, range]] = field(default_factory=list)
    """The rows and the columns of each."""
    unsaved: set[Place] = field(default_factory=set)
    """The formulas whose results the file does not hold."""

    def places(self, filled: Iterable[Place]) -> dict[Place, Place]:
        """Where each cell is seen, if it is. A merge shows its first cell in its visible part."""
        places = {place: place for place in sorted(filled)}
        order = list(places)
        for rows, columns in self.merges:
            first = rows[0], columns[0]
            for place in order[bisect_left(order, first) : bisect_left(order, (rows.stop, 0))]:
                if place[1] in columns and place != first:
                    places.pop(place, None)
            if first in places:
                places[first] = (
                    _first_shown(rows, self.hidden_rows),
                    _first_shown(columns, self.hidden_columns),
                )
        return {place: seen for place, seen in places.items() if not self.hides(seen)}

    def hides(self, place: Place) -> bool:
        return place[0] in self.hidden_rows or place[1] in self.hidden_columns


def view_of(source: IO[bytes], *, is_uncalculated: bool) -> View:
    """Programs that leave a workbook uncalculated may store 0 for each formula."""
    view, number = View(), 0
    tags = _X + "col", _X + "row", _X + "mergeCell"
    for _, element in etree.iterparse(source, tag=tags, resolve_entities=False):
        if element.tag == _X + "row":
            number = int(float(element.get("r", number + 1)))
            if _is_hidden(element, "ht"):
                view.hidden_rows.add(number)
            for formula in element.iter(_X + "f"):
                if not _is_saved(cell := formula.getparent(), is_uncalculated):
                    view.unsaved.add((number, _column_of(cell)))
        elif element.tag == _X + "mergeCell":
            left, top, right, bottom = (n or 1 for n in range_boundaries(element.get("ref")))
            view.merges.append((range(top, bottom + 1), range(left, right + 1)))
        elif _is_hidden(element, "width"):
            last = min(int(element.get("max")), _LAST_COLUMN)
            view.hidden_columns.update(range(max(int(element.get("min")), 1), last + 1))
        element.clear()
    return view


def _first_shown(numbers: range, hidden: set[int]) -> int:
    return next((number for number in numbers if number not in hidden), numbers[0])


def _is_hidden(line: Any, size: str) -> bool:
    """A filter and a closed group hide their rows in the same way."""
    return line.get("hidden") in ("1", "true") or float(line.get(size, 1)) == 0


def _is_saved(cell: Any, is_uncalculated: bool) -> bool:
    result = cell.findtext(_X + "v")
    if cell.get("t") in ("str", "inlineStr"):
        return result is not None or cell.find(_X + "is") is not None
    return bool(result) and not (is_uncalculated and result == "0")


def _column_of(cell: Any) -> int:
    """A cell with no address follows the one before it."""
    for steps, each in enumerate([cell, *cell.itersiblings(preceding=True)]):
        if address := each.get("r"):
            return coordinate_to_tuple(address)[1] + steps
    return steps + 1
