"""Trains one venue's forecast from posts and their outcomes."""

import datetime
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from baitlens.signals.engagement.facts import Facts, facts
from baitlens.signals.engagement.forecaster import group_of
from baitlens.signals.engagement.wording import wordings
from baitlens.title_encoder import TitleEncoder
from model_export.data import write_json
from model_export.engagement import linear, trees
from model_export.engagement.samples import VALIDATION, Sample
from model_export.engagement.targets import Targets, community_facts, targets_of

log = logging.getLogger(__name__)
_COVERAGE = 0.8
_BACKGROUND_ROWS = 16


@dataclass
class Table:
    """The trees' training rows."""

    names: list[str]
    features: NDArray
    targets: Targets
    validation: NDArray
    communities: dict[str, Facts]
    wording_weights: dict[str, NDArray]

    def columns_of(self, group: str) -> NDArray:
        # Wording scored for one subreddit is unknown wherever the subreddit is.
        local = [group == "community" and name.startswith("title.local") for name in self.names]
        return np.array([group_of(name) == group for name in self.names]) | local


def table_of(samples: Sequence[Sample], encoder: TitleEncoder) -> Table:
    posts, folds = [sample.post for sample in samples], np.array([s.fold for s in samples])
    log.info("Reading %d posts", len(posts))
    titles = encoder.encode([post.title for post in posts])
    communities, targets = community_facts(samples), targets_of(samples)
    parts = wordings(posts, titles, encoder, communities)
    log.info("Learning from their wording")
    weights, columns = linear.fit_wording(parts, targets.for_wording, folds)
    found = [facts(post, title, communities) for post, title in zip(posts, titles, strict=True)]
    for name in sorted({name for each in found for name in each}):
        columns[name] = np.array([each.get(name, np.nan) for each in found])
    features = np.column_stack(list(columns.values())).astype(np.float32)
    return Table(list(columns), features, targets, folds == VALIDATION, communities, weights)


def _with_gaps(table: Table) -> NDArray:
    """The rows again with groups hidden at random, since a feed shows less than a dump holds."""
    rng, hidden = np.random.default_rng(0), table.features.copy()
    for group in sorted({group_of(name) for name in table.names} - {"title"}):
        share = {"channel": 0.85, "community": 0.5, "text": 0.4}.get(group, 0.2)
        hidden[np.ix_(rng.random(len(hidden)) < share, table.columns_of(group))] = np.nan
    return hidden


def train(
    samples: Sequence[Sample], encoder: TitleEncoder, folder: Path, trials: int = 12
) -> Table:
    """Writes the venue's trees, weights and config into the folder."""
    venue, table = samples[0].post.venue, table_of(samples, encoder)
    features = np.vstack([table.features, _with_gaps(table)])
    held_out = np.tile(table.validation, 2)
    log_counts, ranks, ratios = (np.tile(target, 2) for target in table.targets[:3])
    # A count is served only where the subreddit is known, so only those rows teach it.
    counted = np.ones(len(features), dtype=bool)
    if table.communities:
        counted = np.isfinite(features[:, table.names.index("community.mean")])
    rows, counts, later = features[counted], log_counts[counted], held_out[counted]

    log.info("Searching for the trees' settings")
    parameters = trees.tuned(rows, counts, later, trials)
    ends = [parameters | {"objective": "quantile", "alpha": alpha} for alpha in (0.1, 0.9)]
    low, high = (trees.fit(rows[~later], counts[~later], end).predict(rows[later]) for end in ends)
    outside = np.maximum(low - counts[later], counts[later] - high)
    sized = np.isfinite(rows[later][:, table.columns_of("channel")]).any(axis=1)
    margins = {
        name: round(float(np.quantile(outside[part], _COVERAGE)), 3)
        for name, part in {"with_subscribers": sized, "without": ~sized}.items()
        if part.any()
    }

    log.info("Training the trees")
    models = [trees.fit(rows, counts, each) for each in (parameters, *ends)]
    models.append(trees.fit(features, ranks, parameters))
    if any("community.ratio" in each for each in table.communities.values()):
        models.append(trees.fit(rows, ratios[counted], parameters | {"objective": "regression_l1"}))
    rng = np.random.default_rng(0)
    background = rng.choice(table.features, _BACKGROUND_ROWS)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{venue}.onnx").write_bytes(trees.exported(models, rng.choice(features, 500)))
    weights = {name: _compact(each) for name, each in table.wording_weights.items()}
    np.savez_compressed(
        folder / f"{venue}.npz", allow_pickle=False, background=background, **weights
    )
    config = {
        "unit": "views" if venue == "youtube" else "points",
        "features": table.names,
        "parameters": parameters,
        "margins": margins,
        "communities": table.communities,
        "history": _history(samples),
    }
    write_json(folder / f"{venue}.json", config)
    return table


def _compact(weights: NDArray) -> NDArray:
    return weights.astype(np.float16 if len(weights) > 10_000 else np.float32)


def _history(samples: Sequence[Sample]) -> dict[str, dict[str, int | str]]:
    """For each subreddit, how many posts were learnt from, and from when."""
    times: dict[str, list[float]] = {}
    for post in (sample.post for sample in samples):
        if post.community and post.created_utc is not None:
            times.setdefault(post.community, []).append(post.created_utc)

    def day(time: float) -> str:
        return datetime.datetime.fromtimestamp(time, datetime.UTC).date().isoformat()

    return {
        name: {"posts": len(own), "first": day(min(own)), "last": day(max(own))}
        for name, own in sorted(times.items())
    }
