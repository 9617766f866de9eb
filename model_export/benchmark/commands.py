"""The command line, as a user runs it."""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from model_export.benchmark.row import Row, ratio
from model_export.benchmark.running import BAITLENS, Program, environment
from model_export.data import Folders

_TITLES = ("engagement/reddit", "clickbait/chakraborty16", "engagement/youtube",
           "clickbait/savedyouaclick", "engagement/hackernews")  # fmt: skip


def _checked(titles: list[str], models: Path) -> tuple[float, float]:
    """The seconds and the most megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "in.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([title] for title in ["title", *titles])
        command = [BAITLENS, "check", "in.csv", "-o", "out.csv", "--signals=clickbait,engagement"]
        env, start, most = environment(folder, models), time.perf_counter(), 0.0
        with subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                most = max(most, Program(process).megabytes())
                time.sleep(0.2)
        if process.returncode:
            raise RuntimeError("`baitlens check` failed.")
        return time.perf_counter() - start, most


def _seconds(*command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def rows(folders: Folders) -> Iterator[Row]:
    titles = list({row["title"]: None for name in _TITLES for row in folders.rows(name)})[:100_000]
    few, many = _checked(titles[::10], folders.models), _checked(titles, folders.models)
    measure = f"`baitlens check` on {len(titles):,} titles against a tenth: time"
    yield ratio(measure, many[0] / few[0], most=11, more=f"{many[0]:.0f} against {few[0]:.1f} s")
    yield ratio("– memory", many[1] / few[1], most=1.2, more=f"{many[1]:.0f} MB")
    turns = [
        (_seconds(BAITLENS, "--help"), _seconds(sys.executable, "-c", "import flask"))
        for _ in range(10)
    ]
    own, flask = map(sum, zip(*turns, strict=True))
    yield ratio('`baitlens --help` against `python -c "import flask"`', own / flask, most=2)
