"""Boosted trees: tuned by Bayesian search, and exported side by side in one graph."""

from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np
import optuna
from numpy.typing import NDArray
from onnx import helper
from onnxmltools import convert_lightgbm
from onnxmltools.convert.common.data_types import FloatTensorType

from baitlens.runtime import open_session
from model_export.networks.graph import FLOAT, Graph

Parameters = dict[str, Any]
_FIXED = {"verbose": -1, "seed": 0, "deterministic": True, "force_col_wise": True, "max_bin": 127}
DEFAULTS = {
    "learning_rate": 0.05,
    "num_leaves": 20,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.5,
}
_ROUNDS = 220


def fit(features: NDArray, target: NDArray, parameters: Parameters) -> lightgbm.Booster:
    known = np.isfinite(target)
    rows = lightgbm.Dataset(features[known], target[known])
    return lightgbm.train(_FIXED | parameters, rows, _ROUNDS)


def tuned(features: NDArray, target: NDArray, held_out: NDArray, trials: int) -> Parameters:
    def error(trial: optuna.Trial) -> float:
        trial.suggest_float("learning_rate", 0.02, 0.12, log=True)
        trial.suggest_int("num_leaves", 6, 32, log=True)
        trial.suggest_int("min_data_in_leaf", 10, 300, log=True)
        trial.suggest_float("feature_fraction", 0.3, 0.9)
        model = fit(features[~held_out], target[~held_out], trial.params)
        return float(np.mean((model.predict(features[held_out]) - target[held_out]) ** 2))

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0, n_startup_trials=5))
    study.enqueue_trial(DEFAULTS)
    study.optimize(error, n_trials=trials)
    return study.best_params


def exported(models: Sequence[lightgbm.Booster], sample: NDArray) -> bytes:
    """A graph with a column of output for each model, checked against them on the sample."""
    graph = Graph()
    features = graph.input("features", FLOAT, ["posts", sample.shape[1]])
    columns = []
    for model in models:
        types = [("features", FloatTensorType([None, sample.shape[1]]))]
        nodes = convert_lightgbm(model, initial_types=types).graph.node
        ensemble = next(node for node in nodes if node.op_type == "TreeEnsembleRegressor")
        attributes = {each.name: helper.get_attribute_value(each) for each in ensemble.attribute}
        del attributes["nodes_hitrates"]
        columns.append(graph.node("TreeEnsembleRegressor", features, **attributes))
    serialized = graph.serialized(outputs=graph.node("Concat", *columns, axis=1))
    expected = np.column_stack([model.predict(sample) for model in models])
    if np.abs(open_session(serialized).run(None, {"features": sample})[0] - expected).mean() > 1e-3:
        raise RuntimeError("The exported trees disagree with the trained ones.")
    return serialized
