"""Speed and memory. Speeds are ratios of things timed in turns within one run."""

from collections.abc import Callable, Iterator

from model_export.benchmark import commands, models, serving
from model_export.benchmark.row import Row
from model_export.data import Folders

PARTS: dict[str, Callable[[Folders], Iterator[Row]]] = {
    "models": models.rows,
    "throughput": serving.throughput,
    "load": serving.load,
    "commands": commands.rows,
}
