"""What each group of Reddit features adds, measured on the validation rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from model_export.engagement import trees
from model_export.engagement.metrics import spearman_within, with_communities
from model_export.engagement.samples import Sample
from model_export.engagement.venue import Table
from model_export.evaluation.measures import r2

_GROUPS = {
    "Title embedding": ("title.meaning",),
    "Title words": ("title.wording", "title.local"),
    "Title style and length": (
        *("title.length", "title.words", "title.capitals", "title.question", "title.exclamation"),
        *("title.hashtags", "title.bait", "title.channel_style", "title.pull"),
    ),
    "Text embedding": ("text.meaning",),
    "Text words": ("text.wording",),
    "Text length and shape": ("text.length", "text.paragraphs", "text.questions", "text.links"),
    "A TL;DR": ("text.summary",),
    "Link or text, and domain": ("link.",),
    "Hour and weekday": ("timing.",),
    "The subreddit's statistics": ("community.",),
    "The author's earlier posts": ("author.",),
}


def impacts(samples: Sequence[Sample], table: Table) -> list[dict[str, Any]]:
    """For each group, what trees that are trained without it lose."""
    later, counts = table.validation, table.targets.log_counts
    truth = with_communities(counts, [sample.post.community for sample in samples])[later]

    def quality(features: NDArray) -> NDArray:
        model = trees.fit(features[~later], counts[~later], trees.DEFAULTS)
        predicted = np.asarray(model.predict(features[later]))
        return np.array([r2(counts[later], predicted), spearman_within(truth, predicted)])

    def entry(name: str, lost: NDArray, kept: bool) -> dict[str, Any]:
        return {"name": name, "r2": round(lost[0], 4), "spearman": round(lost[1], 4), "kept": kept}

    whole, found = quality(table.features), []
    for name, prefixes in _GROUPS.items():
        others = [not feature.startswith(prefixes) for feature in table.names]
        found.append(entry(name, whole - quality(table.features[:, others]), kept=True))
    analyzer = SentimentIntensityAnalyzer()
    moods = [list(analyzer.polarity_scores(sample.post.title).values()) for sample in samples]
    with_moods = quality(np.hstack([table.features, moods]))
    found.append(entry("Title sentiment (VADER)", with_moods - whole, kept=False))
    return sorted(found, key=lambda each: -each["r2"])
