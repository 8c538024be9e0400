"""The commands that show what is built in."""

import shutil
from itertools import zip_longest

import click

from onceword import api
from onceword.catalog import pictures as builtin
from onceword.catalog.builtin import located
from onceword.catalog.shapes import preview, shape_names
from onceword.catalog.themes import load_theme, theme_names
from onceword.cli.output import emit, say, send
from onceword.core.files import check_destination
from onceword.spec.style import style_names, style_text

_GAP = 4


def _pdf_name(ctx: click.Context, param: click.Parameter, output: str | None) -> str | None:
    if output is not None and output != "-":
        if not output.lower().endswith(".pdf"):
            raise click.BadParameter(f"only a PDF is drawn, so {output!r} must end in .pdf")
        check_destination(output, ())
    return output


@click.command()
@click.argument("name", required=False)
@click.option(
    "--size",
    metavar="SIZE",
    help="The longer side, or ROWSxCOLS. [default: the shape's own, or 15 for an image]",
)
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
        for lines in zip_longest(*tiles[start : start + across], fillvalue=""):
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


@click.command()
@click.argument("name", required=False)
def collections(name: str | None) -> None:
    """List the built-in collections, or the lists of one.

    The lists are printed as a file that you can edit and give to --words.
    """
    if name:
        lists = api.collection(name).items()
        emit("\n".join("\n".join([f"# {title}", *words, ""]) for title, words in lists))
        return
    column = max(map(len, api.collections()))
    for each, about in api.collections().items():
        emit(f"{each:{column}}  {len(api.collection(each))} lists  {about}\n")


@click.command()
@click.argument("word", nargs=-1)
@click.option("-o", "--output", metavar="FILE.pdf", callback=_pdf_name, help="Draw them.")
def pictures(word: tuple[str, ...], output: str | None) -> None:
    """List the built-in pictures, or those that a word finds."""
    wanted = " ".join(word)
    if not (found := builtin.pictures(wanted)):
        say(f"No picture matches {wanted!r}: {builtin.advice_for(wanted)}")
        raise SystemExit(1)
    if output:
        from onceword.render.formats.pdf import write_pdf
        from onceword.render.picture_sheets import picture_sheets

        pages = picture_sheets([each.name for each in found])
        send(write_pdf(pages, title="Onceword pictures"), output)
        return
    column = max(len(each.name) for each in found)
    for each in found:
        emit(f"{each.name:{column}}  {', '.join(dict.fromkeys([each.subject, *each.words]))}\n")


@click.command()
@click.argument("name", required=False)
@click.option("-o", "--output", metavar="FILE.pdf", callback=_pdf_name, help="Draw sample pages.")
def styles(name: str | None, output: str | None) -> None:
    """List the built-in styles, or print one as TOML to edit.

    NAME is a built-in style or a TOML file.
    """
    style = located("styles", name) if name else None
    if output:
        from onceword.books.samples import style_samples

        send(style_samples([style] if style else style_names()), output)
    elif style:
        emit(style_text(style))
    else:
        column = max(map(len, style_names()))
        for each, description in api.styles().items():
            emit(f"{each:{column}}  {description}\n")
