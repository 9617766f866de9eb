"""`baitlens serve`."""

import os

import click

from baitlens.cli.options import host_option, port_option


@click.command()
@host_option
@port_option
@click.option(
    "--workers",
    default=min(os.cpu_count() or 1, 2),
    show_default=True,
    type=click.IntRange(1),
    help="Processes; each holds its own copy of the models.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Run the server."""
    from baitlens.api.server import run
    from baitlens.settings import load_settings

    run(load_settings(), host, port, workers)
