"""The command-line door. Commands import what they need when they run, so `--help` is quick."""

from typing import Any

import click

from baitlens import __version__
from baitlens.cli.accounts import accounts
from baitlens.cli.check import check
from baitlens.cli.doctor import doctor
from baitlens.cli.extension import extension
from baitlens.cli.outlets import outlets
from baitlens.cli.reddit import reddit
from baitlens.cli.serve import serve
from baitlens.cli.token import token
from baitlens.errors import Refusal, SetupError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, SetupError) as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # click ends quietly, as after `| head`
                raise
            where = f": {error.filename}" if error.filename else ""
            raise click.ClickException(f"{error.strerror or error}{where}.") from None


@click.group(
    cls=_Commands, commands=[accounts, check, doctor, extension, outlets, reddit, serve, token]
)
@click.version_option(__version__)
def main() -> None:
    """Is this title bait, does the article back it, and how will the post do?"""
