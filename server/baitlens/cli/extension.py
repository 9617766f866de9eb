"""`baitlens extension`."""

from pathlib import Path

import click


@click.command()
@click.option(
    "--zip",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the stores' zips into this folder.",
)
def extension(folder: Path | None) -> None:
    """Print the folder to load as an unpacked extension."""
    from baitlens.packed_extension import BROWSERS, extension_folder, extension_zip

    if folder is None:
        click.echo(extension_folder())
        return
    folder.mkdir(parents=True, exist_ok=True)
    for browser in BROWSERS:
        (path := folder / f"baitlens-{browser}.zip").write_bytes(extension_zip(browser))
        click.echo(path)
