"""Colours that are easy to read on a ground, by the contrast ratio of WCAG 2."""

from dataclasses import dataclass

from onceword.render.drawing import BLACK, WHITE, Colour
from onceword.spec.cover_style import CoverStyle

_LEAST_FOR_TEXT = 4.5
_LEAST_FOR_SHAPES = 1.2
_PATTERN_STRENGTH = {BLACK: 0.14, WHITE: 0.25}


@dataclass(frozen=True)
class Palette:
    ground: Colour
    text: Colour
    accent: Colour
    """It is as legible as the text."""

    @staticmethod
    def on(ground: Colour, style: CoverStyle) -> "Palette":
        text = max(style.dark, style.light, key=lambda ink: contrast(ink, ground))
        if contrast(text, ground) < _LEAST_FOR_TEXT:
            text = max(BLACK, WHITE, key=lambda ink: contrast(ink, ground))
        is_legible = contrast(style.accent, ground) >= _LEAST_FOR_TEXT
        return Palette(ground, text, style.accent if is_legible else text)

    @property
    def pattern(self) -> Colour:
        """A shade of the ground that is further from the text, and so never makes it harder."""
        far = BLACK if _luminance(self.text) > _luminance(self.ground) else WHITE
        return mixed(self.ground, far, _PATTERN_STRENGTH[far])


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def stands_out(colour: Colour, ground: Colour) -> bool:
    return contrast(colour, ground) >= _LEAST_FOR_SHAPES


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def _luminance(colour: Colour) -> float:
    parts = (part / 255 for part in colour)
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
