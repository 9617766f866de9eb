"""Takes items and returns results. The API, the pages and the command line all call this."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from baitlens import __version__
from baitlens.accounts.bots import Bots
from baitlens.accounts.schema import Account
from baitlens.cache import open_cache
from baitlens.errors import Refusal, SetupError
from baitlens.fetch import Article, Fetcher, FetchFailure
from baitlens.model_store import ModelStore
from baitlens.schema import MOST_FETCHES, Item, id_of, parse_item, validated
from baitlens.settings import Settings
from baitlens.signals import SIGNALS
from baitlens.signals.base import Model, Result, Signal, skipped

Loaded = TypeVar("Loaded", bound=Model)
# Has a model judge the inputs that were not in the cache. The server's takes turns with others.
Judge = Callable[[Model, Sequence[object], bool], list[Result]]


def judge_at_once(model: Model, inputs: Sequence[object], explain: bool) -> list[Result]:
    return model.judge(inputs, explain)


@dataclass(slots=True)
class _Task:
    """One signal's work on one item."""

    signal: Signal
    inputs: object
    key: bytes
    answer: Result


class Checker:
    def __init__(self, settings: Settings, signals: Iterable[str] | None = None) -> None:
        """Loads the named signals' models, by default all."""
        self.models = models = ModelStore(settings)
        self.signals = {
            name: _loaded(SIGNALS[name], models) for name in known_signals(signals, SIGNALS)
        }
        self.cache = open_cache(settings)
        self._fetcher = Fetcher(settings.fetch, settings.fetch_private_hosts)
        if signals is None:  # now, so that a broken model stops the start
            _ = self.bots

    @cached_property
    def bots(self) -> Bots:
        return _loaded(Bots, self.models)

    def check_accounts(
        self, raw_accounts: Sequence[object], judge: Judge = judge_at_once
    ) -> dict[str, Any]:
        answers: list[Result] = []
        for raw in raw_accounts:
            try:
                account = validated(Account, raw, "invalid_account")
            except Refusal as refusal:
                answers.append({"id": id_of(raw), **refusal.as_json()})
            else:
                answers.append({"id": account.id, "bot": judge(self.bots, [account], True)[0]})
        return {"results": answers, "models": {"bot": self.bots.version}}

    def check(
        self,
        raw_items: Sequence[object],
        signals: Iterable[str] | None = None,
        explain: bool = False,
        fetch: bool = False,
        judge: Judge = judge_at_once,
    ) -> dict[str, Any]:
        chosen = [self.signals[name] for name in known_signals(signals, self.signals)]
        answers: list[Result] = []
        items: list[tuple[Item, Result]] = []
        for raw in raw_items:
            try:
                item = parse_item(raw)
            except Refusal as refusal:
                answers.append({"id": id_of(raw), **refusal.as_json()})
            else:
                answers.append({"id": item.id, **dict.fromkeys(each.name for each in chosen)})
                items.append((item, answers[-1]))
        wants_articles = fetch and any(signal.reads_articles for signal in chosen)
        articles = self._articles([item for item, _ in items]) if wants_articles else {}

        tasks = []
        for signal in chosen:
            for item, answer in items:
                article = articles.get(_address_to_fetch(item)) if signal.reads_articles else None
                if isinstance(article, FetchFailure):
                    answer[signal.name] = skipped(article.reason, article.detail)
                elif (inputs := signal.read(_with(article, item))) is None:
                    answer[signal.name] = skipped("no_body")
                else:
                    options = __version__, explain and signal.has_reasons
                    key = self.cache.key(signal.name, signal.version, options, inputs)
                    tasks.append(_Task(signal, inputs, key, answer))
        self._answer(tasks, chosen, explain, judge)
        return {"results": answers, "models": {each.name: each.version for each in chosen}}

    def _answer(
        self, tasks: list[_Task], signals: list[Signal], explain: bool, judge: Judge
    ) -> None:
        known = self.cache.get([task.key for task in tasks])
        fresh: dict[bytes, Result] = {}
        for signal in signals:
            new = {t.key: t.inputs for t in tasks if t.signal is signal and t.key not in known}
            if new:
                fresh.update(zip(new, judge(signal, list(new.values()), explain), strict=True))
        self.cache.put(fresh)
        known |= fresh
        for task in tasks:
            task.answer[task.signal.name] = task.signal.quoted(known[task.key], task.inputs)

    def _articles(self, items: list[Item]) -> dict[str, Article | FetchFailure]:
        urls = {url for item in items if (url := _address_to_fetch(item))}
        if len(urls) > MOST_FETCHES:
            message = f"A request fetches at most {MOST_FETCHES} articles, not {len(urls)}."
            raise Refusal("too_many_fetches", message, "fetch")
        return self._fetcher.articles(urls)


def _loaded(kind: type[Loaded], models: ModelStore) -> Loaded:
    try:
        return kind(models)
    except (SetupError, MemoryError):
        raise
    except Exception as error:  # the tokenizer and ONNX Runtime raise no narrower kind
        fix = "Reinstall Baitlens, or correct BAITLENS_MODELS"
        raise SetupError(f"The {kind.name} model does not load ({error}). {fix}.") from None


def known_signals(names: Iterable[str] | None, available: Iterable[str]) -> list[str]:
    chosen = list(dict.fromkeys(available if names is None else names))
    if not set(chosen) <= set(available):
        message = f"signals: Choose from {', '.join(available)}."
        raise Refusal("unknown_signal", message, "signals")
    return chosen


def _address_to_fetch(item: Item) -> str:
    return item.url if item.url and not (item.body or "").strip() else ""


def _with(article: Article | None, item: Item) -> Item:
    if article is None:
        return item
    return Item(title=item.title, body=article.text, page_kind=article.kind)
