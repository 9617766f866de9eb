import signal

import pytest
import redis
from http_calls import eventually
from stories import ARTICLE, BAIT, HEADLINE

from baitlens.cache import open_cache
from baitlens.checker import Checker
from baitlens.settings import Settings
from baitlens.stores import MemoryStore

ITEMS = [
    {"title": BAIT, "site": "reddit", "subreddit": "aww"},
    {"title": HEADLINE, "body": ARTICLE},
]


@pytest.fixture(scope="module")
def own_redis(start_redis):
    return start_redis()


@pytest.fixture(scope="module")
def cached_checker(own_redis):
    return Checker(Settings(redis_url=own_redis.url))


@pytest.fixture
def stored(own_redis):
    connection = redis.Redis.from_url(own_redis.url)
    connection.flushall()
    connection.config_resetstat()
    return connection


def calls(connection, command):
    return connection.info("commandstats").get(f"cmdstat_{command}", {}).get("calls", 0)


def test_a_second_check_is_one_read_and_gives_the_same_answer(cached_checker, stored):
    first = cached_checker.check(ITEMS, explain=True)
    written = calls(stored, "set")
    assert cached_checker.check(ITEMS, explain=True) == first
    assert (calls(stored, "mget"), calls(stored, "set"), written) == (2, 7, 7)


def test_redis_holds_no_text_and_its_entries_expire(cached_checker, stored):
    answer = cached_checker.check(ITEMS, explain=True)
    assert answer["results"][0]["clickbait"]["reasons"][0]["quote"]
    assert answer["results"][1]["mismatch"]["evidence"]
    everything = b" ".join(key + stored.get(key) for key in stored.scan_iter()).lower()
    for word in ("believe", "dog did", "harbour", "bridge", "eastmere"):
        assert word.encode() not in everything
    assert {stored.ttl(key) > 0 for key in stored.scan_iter()} == {True}


def test_only_what_a_signal_reads_is_in_its_key(cached_checker, stored):
    for views in (10, 20):
        cached_checker.check([{"title": BAIT, "site": "youtube", "views": views, "id": views}])
    assert stored.dbsize() == 4  # two for clickbait, which reads views, and one each for the others


def test_garbage_in_redis_counts_as_a_miss(cached_checker, stored):
    first = cached_checker.check(ITEMS)
    swapped, source, *others = stored.keys()
    stored.set(swapped, stored.get(source))
    for key in others:
        stored.set(key, b'{"status": "ok", "score": 7}')
    assert cached_checker.check(ITEMS) == first


def test_replicas_share_keys_only_if_they_share_the_secret(redis_url, tmp_path):
    def key(**settings):
        return open_cache(Settings(redis_url=redis_url, **settings)).key(BAIT)

    assert key(home=tmp_path / "a") == key(home=tmp_path / "a") != key(home=tmp_path / "b")
    assert key(cache_secret="s" * 16) == key(cache_secret="s" * 16, home=tmp_path / "c")


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL], ids=["frozen", "dead"])
def test_a_failed_redis_is_gone_round_and_then_used_again(start_redis, checker, caplog, fault):
    server, items = start_redis(), [{"title": BAIT}]
    own = Checker(Settings(redis_url=server.url), ["clickbait"])
    expected = checker.check(items, ["clickbait"])
    assert own.check(items) == expected
    server.process.send_signal(fault)
    try:
        assert own.check(items) == expected
        assert not own.cache.store.is_up  # so that no later request waits for it
        assert own.check(items) == expected
        assert [own.cache.store.count(b"requests") for _ in range(2)] == [1, 2]
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert len(caplog.records) == 1
    if fault == signal.SIGKILL:
        server.process.wait()
        start_redis(server.port)
    connection = redis.Redis.from_url(server.url)
    connection.flushall()
    eventually(lambda: own.check(items) and connection.dbsize())


def test_a_full_redis_changes_no_answer(cached_checker, checker, stored):
    stored.config_set("maxmemory", 1)
    try:
        assert cached_checker.check(ITEMS) == checker.check(ITEMS)
        assert stored.dbsize() == 0
    finally:
        stored.config_set("maxmemory", 0)
    cached_checker.check(ITEMS)
    assert stored.dbsize() > 0


def test_a_key_of_another_type_is_a_miss_and_does_not_stop_counting(cached_checker, stored):
    first = cached_checker.check(ITEMS)
    for key in stored.keys():  # noqa: SIM118
        stored.delete(key)
        stored.rpush(key, "garbage")
    stored.set(b"requests", 10**9)
    assert cached_checker.check(ITEMS) == first
    assert cached_checker.cache.store.count(b"requests") == 1


def test_the_in_process_cache_is_bounded():
    store = MemoryStore(entries=2, seconds=60)
    store.write({b"a": b"1", b"b": b"2", b"c": b"3"})
    assert store.read([b"a", b"b", b"c"]) == [None, b"2", b"3"]
