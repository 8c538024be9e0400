"""onceword themes"""

import click

from onceword import themes
from onceword.catalog.themes import load_theme
from onceword.cli.output import emit


@click.command("themes")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the built-in themes, or the words of one."""
    if name:
        emit("".join(f"{word}\n" for word in load_theme(name).words))
        return
    column = max(len(theme.name) for theme in themes())
    for theme in themes():
        emit(f"{theme.name:{column}}  {len(theme.words):3} words  {theme.title}\n")
