"""The commands that show what is built in."""

import shutil

import click

from onceword.catalog.shapes import preview, shape_names
from onceword.catalog.themes import load_theme, theme_names
from onceword.cli.output import emit

_GAP = 4


@click.command()
@click.argument("name", required=False)
@click.option("--size", metavar="SIZE", help="15, or ROWSxCOLS. [default: 15, or a mask's own]")
def shapes(name: str | None, size: str | None) -> None:
    """Show the built-in shapes, or one as a mask to edit.

    NAME is a built-in shape, a text mask or an image.
    """
    if name:
        emit("".join(f"{' '.join(row)}\n" for row in preview(name, size)))
        return
    tiles = [
        [each, *(" ".join(row).replace(".", " ") for row in preview(each, size))]
        for each in shape_names()
    ]
    width = max(len(line) for tile in tiles for line in tile) + _GAP
    across = max(1, (shutil.get_terminal_size().columns + _GAP) // width)
    for start in range(0, len(tiles), across):
        for lines in zip(*tiles[start : start + across], strict=True):
            emit("".join(line.ljust(width) for line in lines).rstrip() + "\n")
        emit("\n")


@click.command()
@click.argument("name", required=False)
def themes(name: str | None) -> None:
    """List the built-in themes, or the words of one."""
    if name:
        emit("".join(f"{word}\n" for word in load_theme(name).words))
        return
    column = max(map(len, theme_names()))
    for theme in map(load_theme, theme_names()):
        emit(f"{theme.name:{column}}  {len(theme.words):3} words  {theme.title}\n")
