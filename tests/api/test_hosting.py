"""The server as an operator runs it: workers, signals, proxies and replicas."""

import os
import re
import signal
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from json import dumps, loads
from pathlib import Path

import pytest
import redis
import urllib3
from http_calls import call, check, eventually, free_port
from stories import BAIT, PLAIN

from baitlens.tokens import TokenStore

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def started():
    """Stops what a test started when it ends."""
    services = []
    yield lambda service: services.append(service) or service
    for service in services:
        service.stop()


@pytest.fixture
def start_nginx(start_service, started, tmp_path):
    def start(port, servers):
        temporary = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        paths = "".join(f"{name}_temp_path {tmp_path};" for name in temporary)
        (config := tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {paths}\n{servers} }}"
        )
        command = ["nginx", "-e", "stderr", "-c", str(config)]
        address = "127.0.0.1", port
        started(start_service(command, port, "", lambda: socket.create_connection(address).close()))

    return start


def workers_of(server):
    return [int(pid) for pid in re.findall(r"worker with pid: (\d+)", server.log.read_text())]


def test_metrics_add_up_over_workers_and_a_killed_one_is_replaced(start_server, started):
    server = started(start_server(workers=2))
    first, second = eventually(lambda: workers_of(server)[1:] and workers_of(server))
    for stopped in (first, second):  # so that the other one must answer
        os.kill(stopped, signal.SIGSTOP)
        assert check(server.url, [BAIT, PLAIN]).status == 200
        os.kill(stopped, signal.SIGCONT)
    os.kill(first, signal.SIGKILL)
    eventually(lambda: len(workers_of(server)) == 3)
    os.kill(second, signal.SIGKILL)
    assert check(server.url, [BAIT]).status == 200
    call(f"{server.url}/{PLAIN.replace(' ', '-')}")
    metrics = call(f"{server.url}/metrics").data.decode()
    assert 'baitlens_requests_total{route="/v1/check",status="200"} 3.0' in metrics
    assert "baitlens_items_total 5.0" in metrics
    assert "timetable" not in metrics + server.log.read_text()


def test_sigterm_lets_a_request_in_flight_finish(start_server, started):
    server = started(start_server())
    body = dumps({"items": [{"title": BAIT}]}).encode()
    connection = HTTPConnection("127.0.0.1", server.port)
    headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
    connection.request("POST", "/v1/check", headers=headers | {"Expect": "100-continue"})
    assert b" 100 " in connection.sock.recv(100)  # a worker has it in hand
    server.process.terminate()
    eventually(lambda: "term" in server.log.read_text())
    connection.send(body)
    assert loads(connection.getresponse().read())["results"][0]["clickbait"]["flagged"]
    connection.close()
    assert server.process.wait(120) == 0


def test_behind_a_bare_proxy_a_token_locks_wsgi_too(start_server, start_nginx, started, tmp_path):
    command = ["gunicorn", f"--chdir={DEPLOY.parent}", "--bind=127.0.0.1:{port}", "wsgi:app"]
    server, port = started(start_server(command=command, BAITLENS_HOME=str(tmp_path))), free_port()
    start_nginx(
        port, f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; }} }}"
    )
    proxy = f"http://127.0.0.1:{port}"
    assert call(f"{server.url}/metrics", X_Forwarded_For="192.0.2.7").status == 401
    token = TokenStore(tmp_path / "tokens").create("Desk", f"{proxy}/")
    assert (check(proxy, [BAIT]).status, check(proxy, [BAIT], token).status) == (401, 200)
    assert call(f"{proxy}/readyz").status == 200


def test_two_replicas_behind_the_example_proxy_outlive_one(
    start_server, start_nginx, start_redis, started, tmp_path
):
    shared, port = started(start_redis()), free_port()
    (tokens := tmp_path / "tokens").mkdir()
    token = TokenStore(tokens).create("Desk", f"https://localhost:{port}/baitlens/")
    common = {"BAITLENS_REDIS_URL": shared.url, "BAITLENS_TOKENS": str(tokens)}
    one, two = (started(start_server(BAITLENS_HOME=str(tmp_path / n), **common)) for n in "ab")
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost"
    files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run(f"{request} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    example = (DEPLOY / "nginx.conf").read_text().replace("/etc/ssl/lens.example", str(tmp_path))
    replicas = f"server 127.0.0.1:{one.port}; server 127.0.0.1:{two.port};"
    example = example.replace("server 127.0.0.1:8737;", replicas)
    start_nginx(port, example.replace("listen 443", f"listen 127.0.0.1:{port}"))
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    headers = {"Authorization": f"Bearer {token}"}
    proxy = urllib3.HTTPSConnectionPool("localhost", port, ssl_context=trust, headers=headers)

    def ask():
        asked = {"items": [{"title": BAIT}], "signals": ["clickbait"]}
        return proxy.request("POST", "/baitlens/v1/check", json=asked, retries=False).json()

    first = ask()
    assert first["results"][0]["clickbait"]["flagged"]
    assert ask() == first
    assert redis.Redis.from_url(shared.url).info("commandstats")["cmdstat_set"]["calls"] == 1
    page = proxy.request("GET", "/baitlens/").data.decode()
    assert not re.findall(r'(?:href|src|action)="/', page)
    for pid in (one.process.pid, *workers_of(one)):
        os.kill(pid, signal.SIGKILL)
    assert [ask() for _ in range(4)] == [first] * 4


def test_a_proxy_may_pass_the_sub_path_on(client_with):
    client = client_with(path_prefix="/lens")
    assert client.post("/lens/v1/check", json={"items": []}).status_code == 200
    assert client.get("/healthz").status_code == 200


def test_waitress_serves_side_by_side_and_sees_forwarding_headers(start_service, started):
    port = free_port()
    script = (
        "from baitlens.api.server import run_waitress; from baitlens.settings import Settings;"
        f"run_waitress(Settings(), '127.0.0.1:{port}')"
    )
    address, url = ("127.0.0.1", port), f"http://127.0.0.1:{port}"
    command = [sys.executable, "-c", script]
    started(start_service(command, port, url, lambda: socket.create_connection(address).close()))
    with ThreadPoolExecutor(8) as pool:
        assert {each.status for each in pool.map(lambda n: check(url, [n]), "abcdefgh")} == {200}
    assert call(f"{url}/metrics", X_Forwarded_For="192.0.2.7").status == 401


@pytest.mark.parametrize(
    ("variable", "value", "named"),
    [
        ("BAITLENS_REDIS_URL", "localhost:6379", "BAITLENS_REDIS_URL is wrong"),
        ("BAITLENS_REDIS_URI", "redis://localhost", "Did you mean BAITLENS_REDIS_URL?"),
        ("BAITLENS_ALLOWED_HOSTS", "https://lens.home", "without scheme or port"),
        ("BAITLENS_RATE_LIMIT", "many", "BAITLENS_RATE_LIMIT is wrong"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(run_cli, variable, value, named):
    run = run_cli("serve", "--port", free_port(), env={variable: value})
    assert (run.exit_code, run.output.count("\n")) == (1, 1)
    assert named in run.output
