"""`baitlens serve`."""

import click

from baitlens.cli.options import host_option, port_option


@click.command()
@host_option
@port_option
@click.option(
    "--workers",
    default=1,
    show_default=True,
    type=click.IntRange(1),
    help="Processes. Each uses two cores, and half a gigabyte for its models.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Run the server."""
    from baitlens.api.server import run
    from baitlens.settings import load_settings

    run(load_settings(), host, port, workers)
