"""A print-on-demand service's rules. configs/print.toml holds the figures and their units."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from onceword.render.drawing import INCH

Trim = tuple[float, float]
"""A page's width and height in inches."""


@dataclass(frozen=True, kw_only=True)
class Press:
    trims: Sequence[Sequence[float]]
    widths: Sequence[float]
    heights: Sequence[float]
    least_pages: int
    most_pages: int
    most_pages_by_trim: Sequence[Sequence[float]]
    gutters: Sequence[Sequence[float]]
    least_margin: float
    least_text_points: float
    large_print_points: float
    least_line_points: float
    least_grey: float
    least_dpi: int
    bleed: float
    cover_margin: float
    spine_text_above_pages: int
    barcode: Sequence[float]
    page_thickness: Mapping[str, float]

    def prints(self, trim: Trim) -> bool:
        width, height = trim
        return (
            self.widths[0] <= width <= self.widths[1]
            and self.heights[0] <= height <= self.heights[1]
        )

    def page_limit(self, trim: Trim) -> int:
        limits = (int(most) for *size, most in self.most_pages_by_trim if tuple(size) == trim)
        return next(limits, self.most_pages)

    def gutter(self, pages: int) -> float:
        """The least inside margin of so thick a book, in points."""
        widths = (width for most, width in self.gutters if pages <= most)
        return next(widths, self.gutters[-1][1]) * INCH

    def spine(self, pages: int, paper_colour: str) -> float:
        """The spine's width in points."""
        return pages * self.page_thickness[paper_colour] * INCH
