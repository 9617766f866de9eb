"""A trained model as it lies on disk: a folder with ONNX graphs and a config."""

import hashlib
import json
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

# Read once, when ONNX Runtime is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Requests already run side by side; a pool in the tokenizer would only compete with them.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from baitlens.errors import SetupError

SHIPPED_MODELS = Path(__file__).parent / "models"
MODEL_FORMAT = 1
_MODEL_FILES = {".onnx", ".json", ".npz"}
Session: TypeAlias = onnxruntime.InferenceSession
_tokenizers: dict[str, Tokenizer] = {}


def open_session(graph: Path | bytes, threads: int = 1) -> Session:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Both keep memory for the largest input ever met, and the arena also for weights once repacked.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    return Session(graph, options, providers=["CPUExecutionProvider"])


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    threads: int = 1
    _digests: dict[str, bytes] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def config(self) -> dict[str, Any]:
        config: dict[str, Any] = json.loads((self.path / "config.json").read_bytes())
        if config.get("format") != MODEL_FORMAT:
            raise SetupError(f"{self.path} does not hold a model of format {MODEL_FORMAT}.")
        return config

    @cached_property
    def version(self) -> str:
        """Changes with anything that decides the model's answers."""
        names = {file.name for file in self.path.iterdir() if file.suffix in _MODEL_FILES}
        return self.digest(*sorted(names - {"evaluation.json"}))

    def digest(self, *names: str) -> str:
        for name in set(names) - self._digests.keys():
            with (self.path / name).open("rb") as content:
                self._digests[name] = hashlib.file_digest(content, "sha256").digest()
        return hashlib.sha256(b"".join(self._digests[name] for name in names)).hexdigest()[:12]

    def session(self, name: str = "model") -> Session:
        return open_session(self.path / f"{name}.onnx", self.threads)

    def arrays(self, name: str) -> dict[str, NDArray[np.float32]]:
        with np.load(self.path / f"{name}.npz") as stored:
            return {key: stored[key].astype(np.float32) for key in stored}

    def tokenizer(self, name: str = "tokenizer") -> Tokenizer:
        """One copy of each vocabulary, since a large one takes 60 MB."""
        if (digest := self.digest(f"{name}.json")) not in _tokenizers:
            _tokenizers[digest] = Tokenizer.from_file(str(self.path / f"{name}.json"))
        return _tokenizers[digest]
