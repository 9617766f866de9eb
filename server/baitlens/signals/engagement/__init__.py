"""How well is the post likely to do?"""

from collections.abc import Sequence

from baitlens.errors import SetupError
from baitlens.model_store import ModelStore
from baitlens.schema import Item
from baitlens.signals.base import Result, Signal, skipped
from baitlens.signals.engagement.forecaster import Forecaster
from baitlens.signals.engagement.post import Post, post_of
from baitlens.signals.engagement.pull import Pull
from baitlens.signals.engagement.result import EngagementResult
from baitlens.signals.readable import why_unreadable


class Engagement(Signal[Post]):
    name = "engagement"
    result = EngagementResult

    def __init__(self, models: ModelStore) -> None:
        super().__init__(models)
        self.encoder = models.encoder(self.config["encoder"])
        self.reddit = Forecaster(self.folder, "reddit", self.encoder)
        self._venues: dict[str, Forecaster | Pull] = {
            "reddit": self.reddit,
            "youtube": Forecaster(self.folder, "youtube", self.encoder),
            "hackernews": Forecaster(self.folder, "hackernews", self.encoder),
            "news": Pull(self.folder, self.encoder),
        }
        self.own: Forecaster | None = None
        if folder := models.own_subreddits():
            try:
                self.own = Forecaster(folder, "reddit", models.encoder(folder.config["encoder"]))
            except (OSError, ValueError) as error:
                message = f"Your own model is damaged. Delete {folder.path} and train again."
                raise SetupError(message) from error
            self.version += f"+{folder.version}"

    def read(self, item: Item) -> Post:
        return post_of(item)

    def judge(self, batch: Sequence[Post], explain: bool) -> list[Result]:
        titles = self.encoder.encode([post.title for post in batch])
        results = {
            post: skipped(reason)
            for post, title in zip(batch, titles, strict=True)
            if (reason := why_unreadable(post.title, title))
        }
        readable = [post for post in batch if post not in results]
        for name, venue in self._venues.items():
            if posts := [post for post in readable if post.venue == name]:
                results.update(zip(posts, venue.forecast(posts, explain), strict=True))
        if self.own and (posts := [post for post in readable if self.own.knows(post)]):
            for post, own in zip(posts, self.own.forecast(posts, explain), strict=True):
                # A few thousand posts set a subreddit's scale, but may not rank titles better.
                ranks = self.own.folder.config["ranks"]
                results[post] = own if ranks else own | {"score": results[post]["score"]}
        return [results[post] for post in batch]

    def subreddits(self) -> dict[str, dict[str, int | str]]:
        """For each subreddit that gets a count: how many posts were learnt from, and from when."""
        return {
            name: forecaster.config["history"][name]
            for forecaster in filter(None, (self.reddit, self.own))
            for name in forecaster.config["communities"]
        }
