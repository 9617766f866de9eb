"""Options that several commands take."""

from collections.abc import Callable
from pathlib import Path

import click

DEFAULT_PORT = 8737
input_file = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Ends in .csv, .tsv, .xlsx or .jsonl.",
)
host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, help="Address to listen on."
)
port_option = click.option(
    "--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(1, 65535)
)


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, meaning in {
        "--encoding": "Such as cp1250, where it is not told rightly.",
        "--sheet": "The workbook's sheet.",
        "--column": "The column that holds the titles.",
    }.items():
        command = click.option(name, help=meaning)(command)
    return command
