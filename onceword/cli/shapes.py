"""onceword shapes"""

import shutil

import click

from onceword.catalog.shapes import preview, shape_names
from onceword.cli.output import emit

_GAP = 4


@click.command("shapes")
@click.argument("name", required=False)
@click.option("--size", metavar="SIZE", help="15, or ROWSxCOLS. [default: 15, or a mask's own]")
def command(name: str | None, size: str | None) -> None:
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
