"""The picture that a list's title plainly asks for."""

from onceword.catalog.pictures import theme_pictures
from onceword.catalog.themes import themes


def picture_for_title(title: str, language: str) -> str | None:
    plain = title.rstrip("0123456789 ").casefold()
    names = (theme.name for theme in themes() if theme.title.casefold() == plain)
    return next((theme_pictures(name)[0] for name in names if language == "en"), None)
