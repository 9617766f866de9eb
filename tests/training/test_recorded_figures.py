import json
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from baitlens.model_store import MODELS
from baitlens.runtime import SHIPPED_MODELS, ModelFolder
from model_export.data import Folders
from model_export.evaluation import tables
from model_export.evaluation.measures import auc, measure

MANUAL = Path(__file__).parents[2] / "docs" / "models.md"


def recorded(signal):
    return json.loads((SHIPPED_MODELS / signal / "evaluation.json").read_bytes())


@pytest.mark.parametrize("signal", MODELS)
def test_the_docs_hold_the_shipped_models_figures(signal):
    assert recorded(signal)["model"] == ModelFolder(SHIPPED_MODELS / signal).version
    for block in tables.blocks(signal, recorded(signal)).values():
        assert block in MANUAL.read_text(encoding="utf-8")


@pytest.mark.parametrize("signal", MODELS)
def test_a_shipped_model_still_reaches_its_recorded_figures(signal, shared_dir, tmp_path):
    folders = Folders(shared_dir / "data", tmp_path, SHIPPED_MODELS)
    figures = import_module(f"model_export.{signal}.evaluate").evaluate(folders, full=False)
    expected = {each["name"]: each for each in recorded(signal)["measures"]}
    for figure in figures["measures"]:
        record = expected[figure["name"]]
        # Processors round int8 differently, which may move a row or two.
        rows = 2 / record["rows"] if record["is_share"] else 0
        slack = max(0.005 * abs(record["value"]), 0.0005, rows)
        assert figure["value"] == pytest.approx(record["value"], abs=slack), figure["name"]


def test_filling_an_empty_block_leaves_the_rest_of_the_page(tmp_path):
    page, rest = tmp_path / "page.md", "<!-- end -->\nProse\n<!-- b -->\n<!-- end -->\n"
    page.write_text(f"<!-- a -->\n{rest}")
    tables.replace_block(page, "a", "Table")
    assert page.read_text() == f"<!-- a -->\nTable\n{rest}"


def test_the_models_keep_to_their_size_limits():
    sizes = {path: path.stat().st_size / 1e6 for path in SHIPPED_MODELS.glob("*/*")}
    assert sum(sizes.values()) <= 130
    assert max(sizes.values()) <= 60
    assert sum(size for path, size in sizes.items() if path.parent.name == "clickbait") <= 45


def test_a_measure_agrees_with_scikit_learn_and_knows_a_missed_target():
    rng = np.random.default_rng(0)
    labels = rng.integers(2, size=300)
    scores = (labels + rng.normal(size=300)).round(1)
    figure = measure("AUC", auc, labels, scores, at_least=0.99)
    assert figure["value"] == pytest.approx(roc_auc_score(labels, scores), abs=1e-4)
    assert figure["interval"][0] < figure["value"] < figure["interval"][1]
    assert not figure["met"]
