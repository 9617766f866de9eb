"""`baitlens outlets`: gather articles, and rank their outlets."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from baitlens.cli.options import input_file, table_options
from baitlens.errors import Refusal, SetupError
from baitlens.outlets.choices import FEWEST_ITEMS, MEASURES, RANKED_SIGNALS, TOPICS

if TYPE_CHECKING:
    from baitlens.outlets.ranking import Share
    from baitlens.outlets.store import Store
    from baitlens.settings import Settings

_day = click.DateTime(["%Y-%m-%d"])
_topic = click.Choice(TOPICS, case_sensitive=False)
_output = click.Path(dir_okay=False, allow_dash=True, path_type=Path)


@contextmanager
def _store() -> Iterator[tuple["Settings", "Store"]]:
    from baitlens.database import open_database
    from baitlens.outlets.store import Store
    from baitlens.settings import load_settings

    settings = load_settings()
    with open_database(settings.home) as database:
        yield settings, Store(database)


def _printable(text: str) -> str:
    """A stranger's text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _list_failure(what: str, why: str) -> None:
    click.echo(_printable(f"{what}: {why}"), err=True)


@click.group()
def outlets() -> None:
    """Gather articles, and rank their outlets."""


@outlets.command()
@click.argument("feeds", nargs=-1, required=True)
@click.option(
    "--delay",
    default=1.0,
    show_default=True,
    type=click.FloatRange(0, 600),
    help="Seconds between requests to one host.",
)
def collect(feeds: tuple[str, ...], delay: float) -> None:
    """Fetch and score the new articles of FEEDS: addresses, OPML files or lists."""
    from filelock import FileLock, Timeout

    from baitlens.outlets.collector import Collector
    from baitlens.outlets.feeds import feed_addresses

    addresses = list(dict.fromkeys(each for given in feeds for each in feed_addresses(given)))
    with _store() as (settings, store):
        if not settings.fetch:
            raise SetupError("Fetching is off. Unset BAITLENS_FETCH, or use `outlets import`.")
        try:
            with FileLock(settings.home / "collect.lock", blocking=False):
                collector = Collector(settings, store, delay, _list_failure)
                collector.collect(addresses)
        except Timeout:
            raise Refusal("collecting", "An earlier run is still collecting.") from None
    tally = collector.tally
    click.echo(
        f"New articles: {tally['articles']:,}. Failed: {tally['failed articles']:,} articles "
        f"and {tally['failed feeds']:,} of {len(addresses):,} feeds."
    )
    raise SystemExit(tally["failed feeds"] == len(addresses))


@outlets.command("import")
@click.argument("file", type=input_file)
@table_options
def import_(file: Path, **given: Any) -> None:
    """Score and store a table with title, body, url or outlet, and published."""
    from baitlens.batch import engines
    from baitlens.batch.job import progress_bar
    from baitlens.batch.read import read_table, readable_twice
    from baitlens.batch.table import Options
    from baitlens.model_store import ModelStore
    from baitlens.outlets.importer import Importer
    from baitlens.outlets.topics import Topics

    options = Options(site="news", **given)
    with _store() as (settings, store), readable_twice(file) as path:
        importer = Importer(table := read_table(path, options), options, store)
        topics = Topics(ModelStore(settings).folder("topics"))
        workers = engines.workers_for(table)
        with (
            engines.on_this_machine(RANKED_SIGNALS, False, workers) as engine,
            progress_bar(table) as progress,
        ):
            for rows in importer.run(engine, topics, _list_failure):
                progress.update(rows)
    counts = (importer.tally[kind] for kind in ("new", "known", "rejected"))
    click.echo("New articles: {:,}. Already stored: {:,}. Rejected: {:,}.".format(*counts))


def _shown(share: "Share") -> str:
    if not share.judged:
        return "not judged"
    low, high = (round(100 * bound) for bound in share.interval)
    return f"{share.value:4.0%} ({low}-{high}) of {share.judged:,}"


@outlets.command()
@click.option("--by", default="any", show_default=True, type=click.Choice(MEASURES))
@click.option("--since", type=_day, help="The first day of publication.")
@click.option("--until", type=_day, help="The last one.")
@click.option("--topic", "topics", multiple=True, type=_topic, help="Only this; repeatable.")
@click.option("--without-topic", "without_topics", multiple=True, type=_topic)
@click.option(
    "--min-items", "fewest", default=FEWEST_ITEMS, show_default=True, type=click.IntRange(1)
)
@click.option("--examples", "with_examples", is_flag=True, help="Show flagged items.")
@click.option("-o", "--csv", "output", type=_output, help="Write CSV here; - prints it.")
def rank(
    since: datetime | None,
    until: datetime | None,
    with_examples: bool,
    output: Path | None,
    **given: Any,
) -> None:
    """Rank outlets by their share of flagged items, with 95% intervals."""
    from baitlens.outlets.ranking import Query, as_csv, examples, standings

    query = Query(
        since=since.date() if since else None, until=until.date() if until else None, **given
    )
    with _store() as (_, store):
        found = standings(store.database, query)
        if output:
            with click.open_file(output, "wb", atomic=True) as file:
                file.write(as_csv(found).encode())
            return
        ranked = [each for each in found if each.rank]
        width = max((len(each.outlet) for each in ranked), default=0) + 2
        if ranked:
            headings = "".join(f"{name.capitalize():<23}" for name in MEASURES)
            click.echo(f"{'':5}{'Outlet':<{width}}{'':21}{headings}Published")
        for each in ranked:
            bar = "█" * round(20 * each.shares[query.by].value)
            shares = "".join(f"{_shown(share):<23}" for share in each.shares.values())
            days = f"{each.first} to {each.last}" if each.first else "undated"
            click.echo(_printable(f"{each.rank:>3}  {each.outlet:<{width}}{bar:<21}{shares}{days}"))
            for item in examples(store.database, query, each.outlet) if with_examples else ():
                click.echo(_printable(f"{'':7}{item['signal']}: {item['title']}"))
    if few := [
        f"{each.outlet} ({each.shares[query.by].judged})" for each in found if not each.rank
    ]:
        more = f" and {len(few) - 10:,} more" if len(few) > 10 else ""
        names = _printable(", ".join(few[:10]))
        click.echo(f"Unranked, with under {query.fewest} judged items: {names}{more}.")
    elif not found:
        click.echo("No stored article fits. `baitlens outlets collect` or `import` gathers some.")
