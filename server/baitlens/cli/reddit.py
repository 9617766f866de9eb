"""`baitlens reddit`: gather your own subreddits' posts, and retrain the forecast on them."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from baitlens.reddit.archive import Archive
    from baitlens.settings import Settings


def _names(_context: object, _parameter: object, typed: tuple[str, ...]) -> list[str]:
    from baitlens.signals.engagement.post import community_name

    names = [community_name(name) for each in typed for name in each.replace(",", " ").split()]
    for name in names:
        if not re.fullmatch(r"[a-z0-9_.-]+", name) or not name.strip("."):
            raise click.BadParameter(f"{name!r} is not a subreddit's name.")
    return list(dict.fromkeys(names))


_only = click.option(
    "--subreddit", "subreddits", multiple=True, callback=_names, help="Only this one; repeatable."
)


@contextmanager
def _archive() -> Iterator[tuple["Settings", "Archive"]]:
    """Opens the archive, and reports what was done with it, also after a failure."""
    from baitlens.database import open_database
    from baitlens.reddit.archive import Archive
    from baitlens.settings import load_settings

    settings = load_settings()
    with open_database(settings.home) as database:
        archive = Archive(database)
        try:
            yield settings, archive
        finally:
            tally = archive.tally
            if tally.read or tally.rejected:
                click.echo(
                    f"Read {tally.read:,} posts: {tally.new:,} new, {tally.too_young:,} too young "
                    f"to have a final score. Rejected {tally.rejected.total():,}."
                )
            for reason, count in tally.rejected.most_common():
                click.echo(f"  {count:,} × {reason} (first at {tally.first_seen[reason]})")


@click.group()
def reddit() -> None:
    """Retrain the forecast on your own subreddits."""


@reddit.command("import")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(True, dir_okay=False, path_type=Path)
)
@_only
def import_(files: tuple[Path, ...], subreddits: list[str]) -> None:
    """Store the posts of dumps (.zst, .gz or plain) or saved listings."""
    from baitlens.reddit.dumps import import_file

    with _archive() as (_, archive):
        for path in files:
            size = path.stat().st_size
            with click.progressbar(length=size, label=path.name, file=sys.stderr) as bar:
                for position in import_file(path, archive, set(subreddits)):
                    bar.update(position - bar.pos)
        if not archive.tally.read:
            raise click.ClickException("No posts were found. A dump holds one JSON post a line.")


@reddit.command()
@click.argument("subreddits", nargs=-1, callback=_names)
def collect(subreddits: list[str]) -> None:
    """Fetch new posts, and day-old posts' scores. Without names, from those collected before."""
    from baitlens.reddit.collector import Collector

    with _archive() as (settings, archive):
        subreddits = subreddits or archive.followed_subreddits()
        if not subreddits:
            raise click.UsageError("Name the subreddits to collect.")
        collector = Collector(settings, archive)
        closed = [f"r/{name}" for name in subreddits if not collector.collect(name)]
        if closed:
            names = ", ".join(closed)
            raise click.ClickException(f"Cannot read {names}: private, banned or misspelt.")


@reddit.command()
@_only
def train(subreddits: list[str]) -> None:
    """Train on the stored posts, and use the result if it beats the present forecast."""
    try:
        from model_export.engagement import own
    except (ModuleNotFoundError, OSError) as error:
        message = f"Training needs the train extra, and on macOS libomp: {error}."
        raise click.ClickException(f"{message} Reinstall Baitlens with [train].") from None

    logging.basicConfig(format="%(message)s…")
    logging.getLogger("model_export").setLevel(logging.INFO)
    with _archive() as (settings, archive):
        rows = archive.scored_posts(subreddits, own.MOST_POSTS)
    click.echo(own.retrain(rows, settings))
