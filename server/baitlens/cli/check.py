"""`baitlens check`."""

import json

import click

from baitlens.cli.report import describe
from baitlens.errors import Refusal


@click.command()
@click.option("--title", required=True, help="The title to check.")
@click.option("--site", type=click.Choice(["news", "youtube", "reddit"]))
@click.option("--subreddit", help="Means Reddit.")
@click.option("--views", type=click.IntRange(0), help="Any count means YouTube.")
@click.option("--likes", type=click.IntRange(0))
@click.option("--dislikes", type=click.IntRange(0))
@click.option("--comments", type=click.IntRange(0))
@click.option("--json", "as_json", is_flag=True, help="Print the API's answer.")
def check(
    title: str, site: str | None, subreddit: str | None, as_json: bool, **counts: int | None
) -> None:
    """Check a title. No server is needed."""
    from baitlens.checker import Checker
    from baitlens.settings import load_settings

    if site is None and subreddit:
        site = "reddit"
    elif site is None and any(count is not None for count in counts.values()):
        site = "youtube"
    item = {"title": title, "site": site, "subreddit": subreddit, **counts}
    answer = Checker(load_settings()).check([item], explain=True)
    result = answer["results"][0]
    if "error" in result:
        raise Refusal(**result["error"])
    click.echo(json.dumps(answer, ensure_ascii=False) if as_json else describe(result))
