import gzip
import json

import pytest

from model_export.data import Folders
from model_export.manipulation.examples import RATINGS, everything


@pytest.fixture
def without(tmp_path):
    (tmp_path / "manipulation").mkdir()
    for name in ("unlp2025", "own-labels"):
        rows = [
            {"id": split, "text": "A", "emotional": 1, "split": split}
            for split in ("train", "test")
        ]
        lines = "\n".join(map(json.dumps, rows))
        (tmp_path / "manipulation" / f"{name}.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    return lambda *names: everything(Folders(tmp_path, tmp_path, tmp_path, frozenset(names)))


def test_any_source_can_be_left_out_and_ones_own_train_rows_join(without):
    kept = without("unlp2025", RATINGS)
    assert [(each.source, each.group) for each in kept] == [("own-labels", "train")]


def test_a_misspelt_source_is_not_silently_kept(without):
    with pytest.raises(ValueError, match="No source is named unlp"):
        without("unlp")
