"""The `onceword` command: its subcommands, and the exit status of each way to fail."""

from importlib import import_module
from typing import Any

import click

from onceword.cli.output import failure_of, say, warn
from onceword.core.errors import OncewordError

_MODULE_OF = {
    "studio": "studio",
    "generate": "puzzles",
    "play": "puzzles",
    "render": "puzzles",
    "book": "books",
    "init": "books",
    "check": "checking",
    "repair": "checking",
    "find": "checking",
    "fractal": "fractal",
    "export": "puzzles",
    "themes": "catalog",
    "collections": "catalog",
    "shapes": "catalog",
    "styles": "catalog",
    "pictures": "catalog",
}
"""Each command's module, which is imported when needed. Help keeps this order."""


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # A mistyped name loads them all, for click to suggest one.
        for name in [cmd_name] if cmd_name in _MODULE_OF else _MODULE_OF:
            self.add_command(getattr(import_module(f"onceword.cli.{_MODULE_OF[name]}"), name))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OncewordError as error:
            label, status = failure_of(error)
            warn(getattr(error, "__notes__", ()))
            say(f"{label}: " + str(error).replace("\n", "\n  "))
            raise SystemExit(status) from None
        except KeyboardInterrupt:
            raise SystemExit(130) from None  # Click would say "Aborted!", with status 1.


@click.group(
    "onceword",
    cls=_Group,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="onceword")
def main() -> None:
    """Word search puzzles in which every word stands exactly once.

    Try `onceword studio`, or `onceword generate --theme space`. Each command has its own --help.

    \b
    Exit status:
      0  done; the answer is yes
      1  the answer is no: not found, faulty, or proved impossible
      2  bad usage, unreadable input, or input past a limit
      3  no answer: time ran out, or the workers were lost
    """
