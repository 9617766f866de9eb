"""`baitlens serve`."""

import os

import click

DEFAULT_PORT = 8737
host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, help="Address to listen on."
)
port_option = click.option(
    "--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(1, 65535)
)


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
