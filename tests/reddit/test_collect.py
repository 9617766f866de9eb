"""PRAW talks to a local server that replays replies."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import praw
import pytest

from baitlens.reddit import collector

DAY = 86_400
pytestmark = pytest.mark.filterwarnings("ignore:The praw.ini")


def reply(body, status=200, **headers):
    return {"status": status, "headers": headers, "body": body}


def listing(posts, after=None):
    children = [{"kind": "t3", "data": post} for post in posts]
    return reply({"kind": "Listing", "data": {"children": children, "after": after}})


class Replay(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = parse_qs(address.query)
        key = " ".join([address.path.strip("/"), *query.get("after", []), *query.get("id", [])])
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        queue = self.server.replies.get(key, [reply({}, 404)])
        answer = queue.pop(0) if len(queue) > 1 else queue[0]
        body = json.dumps(answer["body"]).encode()
        self.send_response(answer["status"])
        for name, value in (answer["headers"] | {"content-length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def reddit(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Replay) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        (tmp_path / "praw.ini").write_text(f"[DEFAULT]\noauth_url={url}\nreddit_url={url}\n")
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(praw.config.Config, "CONFIG", None)  # PRAW reads its file only once
        monkeypatch.setenv("BAITLENS_REDDIT_CLIENT_ID", "id")
        monkeypatch.setenv("BAITLENS_REDDIT_CLIENT_SECRET", "secret")
        server.replies = {
            "api/v1/access_token": [reply({"access_token": "t", "expires_in": 9e5, "scope": "*"})],
            "r/kayaks/about": [reply({"data": {"subscribers": 12, "public_description": "Boats"}})],
        }
        yield server.replies
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(time, "sleep", asked.append)
    return asked


def test_a_young_post_gets_its_score_on_a_later_day(
    reddit, run_cli, stored, make_post, monkeypatch
):
    young = make_post(1, created_utc=time.time() - 60, author_fullname="t2_a")
    reddit["r/kayaks/new"] = [listing([young], after="t3_p1"), listing([])]
    reddit["r/kayaks/new t3_p1"] = [listing([make_post(2), make_post(3, title="")])]
    reddit["api/user_data_by_account_ids"] = [
        reply({"t2_a": {"name": "paddler1", "link_karma": 8}})
    ]
    assert "Rejected 1" in run_cli("reddit", "collect", "r/Kayaks").stdout
    assert stored("SELECT id, score FROM posts") == [("p1", None), ("p2", 2)]
    assert stored("SELECT link_karma FROM authors WHERE name = 'paddler1'") == [(8,)]
    assert stored("SELECT * FROM subreddits") == [("kayaks", 12, "Boats")]

    tomorrow = time.time() + DAY
    monkeypatch.setattr(collector.time, "time", lambda: tomorrow)
    reddit["api/info t3_p1"] = [listing([young | {"score": 55}])]
    assert run_cli("reddit", "collect").exit_code == 0
    assert stored("SELECT id, score FROM posts") == [("p1", 55), ("p2", 2)]


def test_a_rate_limit_that_lasts_stops_the_run_and_keeps_its_posts(
    reddit, run_cli, stored, make_post, waits
):
    reddit["r/kayaks/new"] = [listing([make_post(1)], after="t3_p1")]
    reddit["r/kayaks/new t3_p1"] = [reply("", 429, **{"retry-after": "7"})]
    result = run_cli("reddit", "collect", "kayaks")
    assert (result.exit_code, waits) == (1, [7, 7])
    assert "rate limit" in result.output
    assert stored("SELECT id FROM posts") == [("p1",)]


def test_wrong_and_missing_credentials_are_named(reddit, run_cli):
    reddit["api/v1/access_token"] = [reply({"error": 401}, 401)]
    assert "refused the client id" in run_cli("reddit", "collect", "kayaks").output
    unset = {"BAITLENS_REDDIT_CLIENT_ID": None}
    assert (
        "Set BAITLENS_REDDIT_CLIENT_ID" in run_cli("reddit", "collect", "kayaks", env=unset).output
    )


def test_saved_replies_with_paging_a_403_and_a_429(reddit, run_cli, stored, shared_dir, waits):
    def saved(*names):
        folder = shared_dir / "pages" / "reddit-api"
        return [json.loads((folder / f"{name}.json").read_bytes()) for name in names]

    reddit["api/v1/access_token"] = saved("access-token")
    reddit["r/closed/about"] = saved("error-403-quarantined-subreddit")
    reddit["r/kayaks/about"] = saved("subreddit-about")
    reddit["r/kayaks/new"] = saved("subreddit-hot")
    reddit["r/kayaks/new t3_1sk79iw"] = saved("error-429-retry-after", "user-submitted")
    reddit["r/kayaks/new t3_21oo"] = saved("info-by-id")
    reddit["api/user_data_by_account_ids"] = saved("user-data-by-account-ids", "error-404")
    result = run_cli("reddit", "collect", "closed", "kayaks")
    assert "Cannot read r/closed" in result.output
    assert 4 in waits
    assert stored("SELECT count(*) FROM posts WHERE score NOT NULL") == [(25,)]

    reddit["api/v1/access_token"] = saved("error-429-token-endpoint")
    assert "rate limit" in run_cli("reddit", "collect", "kayaks").output
