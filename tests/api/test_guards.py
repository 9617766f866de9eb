import pytest

REQUEST = {"items": []}


@pytest.mark.parametrize("host", ["localhost:8737", "127.0.0.1", "[::1]:8737", "LOCALHOST"])
def test_local_names_are_served(client, host):
    assert client.post("/v1/check", json=REQUEST, headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example", "[::1", "x@localhost"])
def test_other_names_are_refused(client, host):
    response = client.post("/v1/check", json=REQUEST, environ_overrides={"HTTP_HOST": host})
    assert response.json["error"]["code"] == "host_not_allowed"


def test_a_listed_name_is_served(client_with):
    client = client_with(allowed_hosts="Lens.home, other.home")
    assert client.get("/", headers={"Host": "lens.home:8737"}).status_code == 200


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("chrome-extension://abcdefgh", 200),
        ("moz-extension://1234", 200),
        ("http://localhost", 200),
        ("http://localhost:3000", 403),
        ("https://evil.example", 403),
        ("null", 403),
    ],
)
def test_web_origins_are_refused_by_default(client, origin, status):
    response = client.post("/v1/check", json=REQUEST, headers={"Origin": origin})
    assert response.status_code == status
    assert "Access-Control-Allow-Origin" not in response.headers


def test_a_listed_origin_may_read_answers(client_with):
    client, origin = client_with(allowed_origins="https://desk.example"), "https://desk.example"
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    assert (
        client.options("/v1/check", headers=asking).headers["Access-Control-Allow-Origin"] == origin
    )
    assert client.post("/v1/check", json=REQUEST, headers={"Origin": origin}).status_code == 200
    lookalike = {"Origin": f"{origin}.evil.example"}
    assert client.post("/v1/check", json=REQUEST, headers=lookalike).status_code == 403


def test_another_machine_gets_only_the_health_routes(client):
    remote = {"REMOTE_ADDR": "192.0.2.7"}
    assert client.post("/v1/check", json=REQUEST, environ_base=remote).status_code == 401
    assert client.get("/healthz", environ_base=remote).json["status"] == "ok"
