"""`baitlens accounts`."""

from pathlib import Path

import click

from baitlens.cli.options import input_file, output_option


@click.command()
@click.argument("file", type=input_file)
@output_option
def accounts(file: Path, output: Path | None) -> None:
    """Judge whether the accounts in a JSON Lines FILE are bots."""
    from baitlens.batch.accounts import check_accounts
    from baitlens.checker import Checker
    from baitlens.settings import load_settings

    check_accounts(file, output, Checker(load_settings(), []))
