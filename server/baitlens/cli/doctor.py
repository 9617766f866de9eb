"""`baitlens doctor`."""

import click

from baitlens.cli.options import host_option, port_option


@click.command()
@host_option
@port_option
def doctor(host: str, port: int) -> None:
    """Check the settings, models, Redis and port, and name the fix."""
    from baitlens.diagnosis import diagnose

    is_well = True
    for subject, is_fine, finding in diagnose(host, port):
        mark = click.style("ok     ", fg="green") if is_fine else click.style("PROBLEM", fg="red")
        click.echo(f"{mark}  {subject:<13}{finding}")
        is_well &= is_fine
    raise SystemExit(0 if is_well else 1)
