"""How well is the post likely to do?"""

from collections.abc import Sequence

from baitlens.model_store import ModelStore
from baitlens.schema import Item
from baitlens.signals.base import Result, Signal, skipped
from baitlens.signals.engagement.forecaster import Forecaster
from baitlens.signals.engagement.post import Post, post_of
from baitlens.signals.engagement.pull import Pull
from baitlens.signals.readable import why_unreadable


class Engagement(Signal[Post]):
    name = "engagement"

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self.encoder = models.encoder(self.config["encoder"])
        self.forecasters = {
            venue: Forecaster(self.folder, venue, self.encoder)
            for venue in ("reddit", "youtube", "hackernews")
        }
        self._venues: dict[str, Forecaster | Pull] = {
            **self.forecasters,
            "news": Pull(self.folder, self.encoder),
        }

    def read(self, item: Item) -> Post:
        return post_of(item)

    def judge(self, batch: Sequence[Post], explain: bool) -> list[Result]:
        titles = self.encoder.encode([post.title for post in batch])
        results = {
            index: skipped(reason)
            for index, post in enumerate(batch)
            if (reason := why_unreadable(post.title, titles[index]))
        }
        for name, venue in self._venues.items():
            own = [i for i, post in enumerate(batch) if post.venue == name and i not in results]
            if own:
                forecasts = venue.forecast([batch[i] for i in own], [titles[i] for i in own], explain)
                results.update(zip(own, forecasts, strict=True))
        return [results[index] for index in range(len(batch))]
