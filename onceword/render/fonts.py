"""The typeface that the settings name."""

from onceword.core.files import read_bytes, source_name
from onceword.render.typeface import Typeface
from onceword.spec.settings import Settings


def load_typeface(settings: Settings) -> Typeface:
    """The font in the file that `font` names, or else the built-in one."""
    if "font" not in settings:
        return Typeface()
    from onceword.render.font import Font

    return Typeface(Font(read_bytes(settings["font"]), source_name(settings["font"])))
