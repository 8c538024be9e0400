"""The table of a style that says how its cover looks."""

from onceword.spec.option import Spec, option
from onceword.spec.style_keys import Colour, choice_key, colour_key, number_key


class CoverStyle(Spec):
    colour: Colour = colour_key("The ground. Text takes whichever colour is easy to read on it.")
    dark: Colour = colour_key("Text on a light colour.")
    light: Colour = colour_key("Text on a dark colour, and the card behind the letters.")
    accent: Colour = colour_key("The subtitle, the frame, ornaments and the badge.")
    panel: Colour = colour_key("A band or card behind text.")
    markers: tuple[Colour, ...] = colour_key("One for each word that is marked.", repeatable=True)
    pattern: str = choice_key("What lies on the ground.", "none", "capsules", "rays")
    pictures: bool = option("switch", "The themes' pictures are scattered on the front.")
    frame: bool = option("switch", "A ruled frame runs round each face.")
    align: str = choice_key("Where text stands.", "centre", "start")
    title_place: str = choice_key("Where the title stands, against the art.", "above", "below")
    title_on: str = choice_key("What lies behind the title.", "ground", "band", "card")
    subtitle_on: str = choice_key("What lies behind the subtitle.", "same", "band")
    title_size: float = number_key("The title's largest type, as a share of the width.", 0.05, 0.3)
    title_room: float = number_key("The most that it takes of the height.", 0.1, 0.45)
    ornament: str = choice_key("What stands under the title.", "none", "diamond", "bar")
    art_on: str = choice_key("What lies behind the letters.", "card", "ground")
    art_width: float = number_key("The width of the art, as a share of the text's.", 0.5, 1)
    cells: int = option("integer", "The letters across the art.", least=4, most=15)
    corners: float = number_key("The radius of a card's corners, as a share of the width.", 0, 0.08)
    tilt: float = number_key("The slant of a second card behind each, in degrees.", 0, 6)
