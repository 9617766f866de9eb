import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

from stories import ARTICLE, BAIT

from baitlens.errors import TryLater

FEED = {"items": [{"title": f"{BAIT} {n}"} for n in range(50)], "signals": ["clickbait"]}
BATCH = {"items": [{"title": f"Bridge {n}", "body": ARTICLE} for n in range(6)]}


def fill(lane, held):
    with suppress(TryLater):
        while True:
            held.enter_context(lane.place())


def test_batches_past_the_room_are_turned_away_while_readers_are_answered(client):
    lanes = client.application.extensions["baitlens"]
    with ExitStack() as held:
        fill(lanes.large, held)
        refused = client.post("/v1/check", json=BATCH)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
        assert client.post("/v1/check", json=FEED).status_code == 200
        fill(lanes.small, held)
        assert client.post("/v1/check", json=FEED).json["error"]["code"] == "overloaded"
        assert client.get("/healthz").status_code == 200
    assert client.post("/v1/check", json=BATCH | {"signals": ["clickbait"]}).status_code == 200


def test_a_reader_is_answered_while_a_batch_is_at_work(client, checker, monkeypatch):
    at_work, may_finish = threading.Event(), threading.Event()
    judge = checker.signals["mismatch"].judge

    def held_up(*arguments):
        at_work.set()
        may_finish.wait(120)
        return judge(*arguments)

    monkeypatch.setattr(checker.signals["mismatch"], "judge", held_up)
    with ThreadPoolExecutor(1) as pool:
        other = client.application.test_client()
        batch = pool.submit(other.post, "/v1/check", json=BATCH | {"signals": ["mismatch"]})
        assert at_work.wait(120)
        assert client.post("/v1/check", json=FEED | {"explain": True}).status_code == 200
        assert not batch.done()
        may_finish.set()
        assert batch.result().status_code == 200
