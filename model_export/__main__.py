"""`python -m model_export`: train, evaluate and benchmark the models."""

import logging
from importlib import import_module
from pathlib import Path

import click

from baitlens.model_store import MODELS
from baitlens.runtime import SHIPPED_MODELS
from model_export.data import Folders, read_rows, write_json

_WORK = Path("build/training")
_DOCS = Path("docs")
_folder = click.Path(exists=True, file_okay=False, path_type=Path)
_names = click.argument("names", nargs=-1, type=click.Choice(MODELS))
_data = click.option("--data", required=True, type=_folder, help="The labelled data's folder.")
_models = click.option(
    "--models", default=SHIPPED_MODELS, type=_folder, help="By default, the package's models."
)


@click.group()
def main() -> None:
    """Train, evaluate and benchmark the models."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("model_export").setLevel(logging.INFO)


@main.command()
@_names
@_data
@_models
@click.option("--work", default=_WORK, type=Path, help="Checkpoints; delete them to start afresh.")
@click.option("--without", multiple=True, help="A manipulation source to leave out; repeatable.")
def train(
    names: tuple[str, ...], data: Path, models: Path, work: Path, without: tuple[str, ...]
) -> None:
    """Train and export the named models, by default all."""
    work.mkdir(parents=True, exist_ok=True)
    for name in names or MODELS:
        import_module(f"model_export.{name}.recipe").train(
            Folders(data, work, models, frozenset(without))
        )


@main.command()
@_names
@_data
@_models
@click.option("--record", is_flag=True, help="Write the figures beside the model and into docs/.")
def evaluate(names: tuple[str, ...], data: Path, models: Path, record: bool) -> None:
    """Print the figures on the test rows, beside the baselines'."""
    from model_export.clickbait.evaluate import plot_calibration
    from model_export.evaluation import tables

    for name in names or MODELS:
        evaluation = import_module(f"model_export.{name}.evaluate")
        report = evaluation.evaluate(Folders(data, _WORK, models), full=True)
        for block, content in tables.blocks(name, report).items():
            click.echo(f"\n{block}\n\n{content}")
            if record:
                tables.replace_block(_DOCS / "models.md", block, content)
        if record:
            write_json(models / name / "evaluation.json", report)
            if "calibration" in report:
                plot_calibration(report["calibration"], _DOCS / "images" / "calibration.png")


@main.command()
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--models", required=True, type=Path, help="Where to write it, for BAITLENS_MODELS.")
def adapt(labels: Path, models: Path) -> None:
    """Adapt the manipulation model to the LABELS that /label exported."""
    from model_export.manipulation import adapt

    try:
        click.echo(adapt.adapt(list(read_rows(labels)), models))
    except (ValueError, OSError, EOFError) as error:
        raise click.ClickException(f"Cannot learn from {labels}: {error}") from None


@main.command()
@click.argument("parts", nargs=-1, type=click.Choice(["models", "throughput", "load", "commands"]))
@_data
@_models
@click.option("--record", is_flag=True, help="Write the table into docs/.")
def benchmark(parts: tuple[str, ...], data: Path, models: Path, record: bool) -> None:
    """Print speed and memory, by default all parts."""
    from model_export.benchmark import PARTS
    from model_export.evaluation import tables

    rows = []
    for part in parts or PARTS:
        for row in PARTS[part](Folders(data, _WORK, models)):
            click.echo(" | ".join(row))
            rows.append(row)
    if record:
        table = tables.markdown(("Measure", "Result", "Target"), rows)
        tables.replace_block(_DOCS / "speed.md", "speed", table)


main()
