"""`baitlens check`: one title, or a whole file."""

import json
import os
import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from baitlens.cli.options import input_file, output_option, table_options
from baitlens.cli.report import describe
from baitlens.errors import Refusal

if TYPE_CHECKING:
    from baitlens.batch.remote import Remote

_COUNTS = ("views", "likes", "dislikes", "comments")
_FOR_A_TITLE = {"subreddit", "as_json", *_COUNTS}
_FOR_A_FILE = {"output", "column", "sheet", "encoding", "lines", "fetch", "workers", "dask"}


@click.command()
@click.argument("file", required=False, type=input_file)
@click.option("--title", help="Check this title, in place of a file.")
@click.option("--site", type=click.Choice(["news", "youtube", "reddit"], case_sensitive=False))
@click.option("--signals", metavar="A,B", help="By default, all.")
@click.option("--server", metavar="URL", help="Ask this server; a pairing string works too.")
@click.option("--subreddit", help="For a title: means Reddit.")
@click.option("--views", type=click.IntRange(0), help="For a title: any count means YouTube.")
@click.option("--likes", type=click.IntRange(0))
@click.option("--dislikes", type=click.IntRange(0))
@click.option("--comments", type=click.IntRange(0))
@click.option("--json", "as_json", is_flag=True, help="For a title: print the API's answer.")
@output_option
@table_options
@click.option("--lines", is_flag=True, help="The file is bare titles, one a line.")
@click.option("--fetch", is_flag=True, help="Fetch the url of rows that have no body.")
@click.option("--workers", type=click.IntRange(1), help="Processes; by default one a core.")
@click.option("--dask", metavar="ADDRESS", help="Run on this Dask cluster.")
def check(
    file: Path | None, title: str | None, signals: str | None, server: str | None, **given: Any
) -> None:
    """Check a title, or a CSV, TSV, xlsx or JSON Lines FILE (- is standard input).

    No server is needed. After an interruption, run it again to resume.
    """
    if (title is not None and file) or (title is None and not file and sys.stdin.isatty()):
        raise click.UsageError("Give either a file or --title.")
    misplaced, kind = (_FOR_A_TITLE, "a file") if title is None else (_FOR_A_FILE, "--title")
    for option in check.params:
        if (
            option.name in misplaced
            and given[option.name] is not None
            and given[option.name] is not False
        ):
            raise click.UsageError(f"{option.opts[-1]} does not go with {kind}.")
    if server and given["dask"]:
        raise click.UsageError("Give either --server or --dask.")

    from baitlens.batch.remote import Remote
    from baitlens.checker import known_signals
    from baitlens.signals import SIGNALS

    names = tuple(known_signals((signals or "").lower().replace(",", " ").split() or None, SIGNALS))
    remote = Remote(server, os.environ.get("BAITLENS_TOKEN")) if server else None
    if title is None:
        _check_file(file or Path("-"), names, remote, given)
    else:
        _check_title(title, names, remote, given)


def _check_title(
    title: str, signals: tuple[str, ...], remote: "Remote | None", given: dict[str, Any]
) -> None:
    from baitlens.checker import Checker
    from baitlens.settings import load_settings

    item = {"title": title} | {name: given[name] for name in ("site", "subreddit", *_COUNTS)}
    if item["site"] is None and item["subreddit"]:
        item["site"] = "reddit"
    elif item["site"] is None and any(item[count] is not None for count in _COUNTS):
        item["site"] = "youtube"
    answer = (remote or Checker(load_settings(), signals)).check([item], signals, explain=True)
    result = answer["results"][0]
    if "error" in result:
        raise Refusal(**result["error"])
    click.echo(json.dumps(answer, ensure_ascii=False) if given["as_json"] else describe(result))


def _check_file(
    file: Path, signals: tuple[str, ...], remote: "Remote | None", given: dict[str, Any]
) -> None:
    from baitlens.batch import engines
    from baitlens.batch.job import check_file
    from baitlens.batch.table import Options, Table

    fetch = given["fetch"]

    def engine_for(table: Table) -> AbstractContextManager[engines.Engine]:
        if remote:
            return engines.on_server(signals, fetch, remote)
        if given["dask"]:
            return engines.on_dask(signals, fetch, given["dask"])
        return engines.on_this_machine(
            signals, fetch, given["workers"] or engines.workers_for(table)
        )

    options = Options(**{name: given[name] for name in given.keys() & Options.__dataclass_fields__})
    check_file(file, given["output"], options, signals, fetch, engine_for)
