import shutil
import time

import pytest

from baitlens.api import create_app
from baitlens.checker import Checker
from baitlens.settings import Settings
from baitlens.tokens import TokenStore

REQUEST = {"items": []}
URL = "https://lens.home/baitlens/"
BROWSER = {"Accept": "text/html"}


@pytest.fixture
def store(tmp_path):
    return TokenStore(tmp_path / "tokens")


@pytest.fixture
def client(client_with, tmp_path):
    return client_with(home=tmp_path)


def post(client, token=None, **options):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return client.post("/v1/check", json=REQUEST, headers=headers, **options)


@pytest.mark.parametrize(
    "elsewhere",
    [
        {"REMOTE_ADDR": "192.0.2.7"},
        {"REMOTE_ADDR": "::ffff:192.0.2.7"},
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_X_FORWARDED_PROTO": "https"},
        {"HTTP_FORWARDED": "for=127.0.0.1"},
        {"HTTP_X_REAL_IP": "127.0.0.1"},
        {"HTTP_VIA": "1.1 proxy"},
    ],
)
def test_from_elsewhere_every_route_but_health_needs_a_token(client, elsewhere):
    answered = {
        rule.rule
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods
        if client.open(rule.rule, method=method, environ_overrides=elsewhere).status_code != 401
    }
    assert answered == {"/healthz", "/readyz"}


def test_from_the_first_token_on_this_machine_needs_one_too(client, store):
    assert post(client).status_code == 200
    token = store.create("Desk", URL)
    assert post(client).json["error"]["code"] == "token_required"
    assert post(client, token[:-1]).json["error"]["code"] == "token_invalid"
    assert post(client, token, environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 200
    assert post(client, token, base_url="https://lens.home").status_code == 200


def test_revoking_the_last_token_leaves_the_server_locked(client, store):
    token = store.create("Desk", URL)
    assert post(client, token).status_code == 200
    store.revoke("Desk")
    assert (post(client, token).status_code, post(client).status_code) == (401, 401)
    assert (
        post(client, token, base_url="https://lens.home").json["error"]["code"] == "token_invalid"
    )
    shutil.rmtree(store.folder)
    assert post(client).status_code == 200


def test_a_browser_signs_in_with_the_pairing_string_and_out_again(client, store):
    token = store.create("Desk", URL)
    assert 'name="token"' in client.get("/draft", headers=BROWSER).text
    assert client.post("/sign-in", data={"token": "bl_x"}, headers=BROWSER).status_code == 401
    signed = client.post("/sign-in", data={"token": f" {URL}#token={token}\n", "page": "draft"})
    assert signed.location == "./draft"
    assert "HttpOnly" in signed.headers["Set-Cookie"]
    assert post(client).status_code == 200
    client.post("/sign-out")
    assert post(client).status_code == 401


def test_signing_in_leads_to_no_other_site(client, store):
    form = {"token": store.create("Desk", URL), "page": "//other.example"}
    assert client.post("/sign-in", data=form).location == "./"


def test_each_token_has_one_limit_across_servers(store, redis_url, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1_800_000_015.0)
    settings = Settings(home=tmp_path, redis_url=redis_url, rate_limit=3)
    one, two = (create_app(settings, Checker(settings, [])).test_client() for _ in range(2))
    assert {post(one).status_code for _ in range(5)} == {200}
    busy, calm = store.create("Busy", URL), store.create("Calm", URL)
    answers = [post(server, busy) for server in (one, two, one, two)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert answers[-1].headers["Retry-After"] == "45"
    assert post(two, calm).status_code == 200
    monkeypatch.setattr(time, "time", lambda: 1_800_000_060.0)
    assert post(two, busy).status_code == 200
