"""`python -m model_export`: train, evaluate and benchmark the models."""

import logging
from importlib import import_module
from pathlib import Path

import click

from baitlens.runtime import SHIPPED_MODELS
from baitlens.signals import SIGNALS
from model_export.data import Folders, write_json

_WORK = Path("build/training")
_DOCS = Path("docs")
_folder = click.Path(exists=True, file_okay=False, path_type=Path)
_signals = click.argument("signals", nargs=-1, type=click.Choice(list(SIGNALS)))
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
@_signals
@_data
@_models
@click.option("--work", default=_WORK, type=Path, help="Checkpoints; delete them to start afresh.")
def train(signals: tuple[str, ...], data: Path, models: Path, work: Path) -> None:
    """Train and export the named models, by default all."""
    work.mkdir(parents=True, exist_ok=True)
    for name in signals or SIGNALS:
        import_module(f"model_export.{name}.recipe").train(Folders(data, work, models))


@main.command()
@_signals
@_data
@_models
@click.option("--record", is_flag=True, help="Write the figures beside the model and into docs/.")
def evaluate(signals: tuple[str, ...], data: Path, models: Path, record: bool) -> None:
    """Print the figures on the test rows, beside the baselines'."""
    from model_export.clickbait.evaluate import plot_calibration
    from model_export.evaluation import tables

    for name in signals or SIGNALS:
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
@_data
@_models
def benchmark(data: Path, models: Path) -> None:
    """Print the models' speed, as ratios within this run."""
    from model_export.evaluation.benchmark import report

    click.echo(report(Folders(data, _WORK, models)))


main()
