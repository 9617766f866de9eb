"""The yardstick: a common small encoder in fp32, merely embedding titles."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from baitlens.runtime import open_session
from model_export.data import Folders

NAME = "Xenova/all-MiniLM-L6-v2"
BATCH = 50
Item = dict[str, Any]


class Reference:
    def __init__(self) -> None:
        self._session = open_session(Path(hf_hub_download(NAME, "onnx/model.onnx")))
        self._tokenizer = Tokenizer.from_file(hf_hub_download(NAME, "tokenizer.json"))
        self._tokenizer.enable_padding()

    def embed(self, items: Sequence[Item]) -> None:
        encodings = self._tokenizer.encode_batch_fast([item["title"] for item in items])
        tokens = np.array([each.ids for each in encodings])
        mask = np.array([each.attention_mask for each in encodings])
        inputs = {"input_ids": tokens, "attention_mask": mask, "token_type_ids": 0 * mask}
        self._session.run(None, inputs)


def feeds(folders: Folders) -> list[list[Item]]:
    """Batches of real titles, none twice: YouTube's, Reddit's and news in turns."""
    seen: set[str] = set()
    by_site = []
    for site, name, fields in (
        ("youtube", "engagement/youtube", ("views", "age_days", "duration_s")),
        ("reddit", "engagement/reddit", ("subreddit", "domain", "created_utc")),
        ("news", "clickbait/webis17", ()),
    ):
        rows = {row["title"]: row for row in folders.rows(name) if row["title"] not in seen}
        seen |= rows.keys()
        items = [
            {"site": site, **{f: row.get(f) for f in ("title", *fields)}} for row in rows.values()
        ]
        random.Random(0).shuffle(items)
        by_site.append([items[at : at + BATCH] for at in range(0, len(items) - BATCH, BATCH)])
    return [batch for turn in zip(*by_site, strict=False) for batch in turn]
