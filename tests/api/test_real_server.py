import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import urllib3
from stories import ARTICLE, BAIT

from baitlens.schema import LARGEST_REQUEST

ROOT = Path(__file__).parents[2]
REQUEST = {"items": [{"title": BAIT, "body": ARTICLE}], "explain": True}


@pytest.fixture(scope="module")
def server(start_server, redis_url):
    running = start_server(BAITLENS_REDIS_URL=redis_url)
    yield running
    running.stop()


def test_it_answers_as_the_checker_does_and_logs_no_text(server, checker):
    with socket.create_connection(("127.0.0.1", server.port)):  # an idle browser connection
        answer = urllib3.request("POST", f"{server.url}/v1/check", json=REQUEST).json()
    assert answer == checker.check(REQUEST["items"], explain=True)
    log = server.log.read_text()
    assert "127.0.0.1" in log
    assert "Believe" not in log
    assert "harbour" not in log


def test_a_body_of_unstated_length_meets_the_limit_too(server):
    chunks = [b'{"items": []}', *[b" " * 2**20] * (LARGEST_REQUEST // 2**20)]
    headers = {"Content-Type": "application/json"}
    response = urllib3.request("POST", f"{server.url}/v1/check", body=iter(chunks), headers=headers)
    assert response.json()["error"]["code"] == "request_too_large"


def test_wsgi_serves_the_app_and_leaves_the_folder_loadable_in_chrome(start_server, tmp_path):
    shutil.copy(ROOT / "wsgi.py", tmp_path)
    command = ["gunicorn", f"--chdir={tmp_path}", "--bind=127.0.0.1:{port}", "wsgi:app"]
    running = start_server(command=command, PYTHONDONTWRITEBYTECODE="")
    answer = urllib3.request("POST", f"{running.url}/v1/check", json=REQUEST).json()
    running.stop()
    assert answer["results"][0]["clickbait"]["flagged"]
    assert [path.name for path in tmp_path.iterdir()] == ["wsgi.py"]


def test_serving_turns_telemetry_off_and_needs_nothing_of_training():
    script = (
        "import os, sys; from baitlens.api import create_app; create_app();"
        "print(os.environ['ORT_DISABLE_TELEMETRY'], *sys.modules)"
    )
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    telemetry_off, *modules = subprocess.check_output(
        [sys.executable, "-c", script], env=environment, text=True
    ).split()
    assert telemetry_off == "1"
    assert not {"torch", "sklearn", "scipy", "model_export"} & set(modules)
