"""`baitlens token`: who may use this server."""

import re
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from baitlens.cli.options import DEFAULT_PORT

if TYPE_CHECKING:
    from baitlens.tokens import TokenStore


def _store() -> "TokenStore":
    from baitlens.settings import load_settings
    from baitlens.tokens import TokenStore

    return TokenStore(load_settings().token_folder)


def _name(_context: object, _parameter: object, typed: str | None) -> str | None:
    if typed is not None and not (typed.strip() and typed.isprintable() and len(typed) <= 64):
        raise click.BadParameter("Give a name of 1 to 64 printable characters.")
    return typed


def _address(_context: object, _parameter: object, typed: str) -> str:
    if not re.fullmatch(r"(?i)https?://(\[[0-9a-f:]+\]|[a-z0-9._-]+)(:\d+)?(/[\w./~%-]*)?", typed):
        raise click.BadParameter("Give an address such as https://home.example/baitlens.")
    parts = urlsplit(typed)
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"


@click.group()
def token() -> None:
    """Create, list and revoke access tokens."""


@token.command()
@click.argument("name", required=False, callback=_name)
@click.option(
    "--url",
    default=f"http://127.0.0.1:{DEFAULT_PORT}",
    show_default=True,
    callback=_address,
    help="The server's address, as the token's holder reaches it.",
)
def create(name: str | None, url: str) -> None:
    """Make a token for a person or program, and print its pairing string."""
    import secrets

    store = _store()
    was_locked = store.is_locked()
    click.echo(f"{url}#token={store.create(name or f'token-{secrets.token_hex(3)}', url)}")
    click.echo(
        "Paste this into the extension's settings, open it in a browser, or give it to --server.\n"
        "A program sends the part after “token=” as a bearer token. It is not shown again.",
        err=True,
    )
    if not was_locked:
        click.echo("From now on every request needs a token, also from this machine.", err=True)


@token.command("list")
def list_() -> None:
    """Show the tokens' names. The tokens themselves are not kept."""
    tokens = _store().all()
    width = max((len(each.name) for each in tokens), default=0)
    for each in tokens:
        click.echo(f"{each.name:<{width}}  {each.created[:10]}  {each.url}")
    if not tokens:
        click.echo("There are no tokens.", err=True)


@token.command()
@click.argument("name")
def revoke(name: str) -> None:
    """End a token. Running servers refuse it at once."""
    store = _store()
    store.revoke(name)
    click.echo(f"Revoked {name}.")
    if not store.all():
        click.echo(
            f"The server stays locked. To use it on this machine without a token, "
            f"delete {store.folder}."
        )
