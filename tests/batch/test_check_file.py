import csv
import json
import socket
import subprocess
import sys

import openpyxl
import pytest
from http_calls import eventually, free_port
from stories import ARTICLE, BAIT, DECIDING, HEADLINE, PLAIN

from baitlens.tokens import TokenStore

FORMULA = '=HYPERLINK("http://other.example")'
ROWS = [
    ["Id", "Headline", "Body", "Note"],
    ["007", BAIT, "", FORMULA],
    ["008", "", "", "no title"],
    [],
    ["009", HEADLINE, ARTICLE, "-5"],
]
MANY = 4_000


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def table_at(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def command(*arguments):
    return [sys.executable, "-m", "baitlens", "check", "--signals=clickbait", *map(str, arguments)]


def has_begun(output):
    journal = output.with_name(f".{output.name}.resume")
    return journal.exists() and journal.read_bytes().endswith(b"\n")


@pytest.fixture
def small(tmp_path):
    return write(tmp_path / "in.csv", ROWS)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A file of several chunks, and what an undisturbed run makes of it."""
    folder = tmp_path_factory.mktemp("large")
    source = write(folder / "in.csv", [["title"], *([f"Owl {n}"] for n in range(MANY))])
    return source, subprocess.check_output(command(source, "--workers=1"))


def test_rows_and_columns_stay_and_the_scores_are_the_apis(run_cli, checker, small, tmp_path):
    run = run_cli("check", small, "-o", tmp_path / "out.csv")
    assert "Checked 2 rows. 1 could not be checked" in run.output
    bait, empty, article = table_at(tmp_path / "out.csv")
    answer = checker.check([{"title": BAIT}])
    assert float(bait["clickbait_score"]) == answer["results"][0]["clickbait"]["score"]
    assert bait["clickbait_model"] == answer["models"]["clickbait"]
    assert (bait["Id"], bait["mismatch_skipped"], bait["Note"]) == ("007", "no_body", f"'{FORMULA}")
    assert (empty["Note"], empty["error"]) == ("no title", "The title is empty.")
    assert (article["mismatch_evidence"], article["Note"]) == (DECIDING, "-5")
    assert sorted(path.name for path in tmp_path.glob("*.csv*")) == ["in.csv", "out.csv"]


def test_in_a_workbook_text_stays_text_and_scores_are_numbers(run_cli, small, tmp_path):
    run_cli("check", small, "--signals", "clickbait", "-o", tmp_path / "out.xlsx")
    row = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in (row[0], row[3])] == [
        ("007", "s"),
        (FORMULA, "s"),
    ]
    assert row[4].data_type == "n"


def test_json_lines_pass_through_a_pipe():
    lines = json.dumps({"title": PLAIN, "own": {"a": [1]}}) + "\nnot JSON\n"
    output = subprocess.check_output(command(), input=lines, text=True)
    good, bad = map(json.loads, output.splitlines())
    assert (good["own"], good["clickbait_flagged"]) == ({"a": [1]}, False)
    assert (bad["line"], bad["error"]) == ("not JSON", "This line is not valid JSON.")


def test_the_input_is_never_overwritten(run_cli, small, tmp_path):
    before = small.read_bytes()
    (link := tmp_path / "link.csv").symlink_to(small)
    for output in (small, link):
        assert "would overwrite the input" in run_cli("check", small, "-o", output).output
    assert small.read_bytes() == before


def test_a_killed_run_leaves_no_output_and_resumes(large, tmp_path):
    (source, expected), output = large, tmp_path / "out.csv"
    with subprocess.Popen(command(source, "-o", output, "--workers=1")) as first:
        eventually(lambda: has_begun(output))
        first.kill()
    assert not output.exists()
    again = subprocess.run(command(source, "-o", output, "--workers=2"), capture_output=True)
    assert b"before the interruption" in again.stderr
    assert output.read_bytes() == expected
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]


def test_a_server_gives_the_same_output(large, start_server, run_cli, tmp_path):
    source, expected = large
    server = start_server(BAITLENS_HOME=str(tmp_path))
    token = TokenStore(tmp_path / "tokens").create("Desk", server.url)
    assert "BAITLENS_TOKEN" in run_cli("check", source, "--server", server.url).output
    pairing = f"{server.url}/#token={token}"
    assert subprocess.check_output(command(source, "--server", pairing)) == expected
    server.stop()
    assert "does not answer" in run_cli("check", source, "--server", pairing).output


def test_dask_gives_the_same_output_though_a_worker_is_killed(large, start_service, tmp_path):
    (source, expected), output, port = large, tmp_path / "out.csv", free_port()

    def start(kind, *options):
        arguments = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *options]
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        reached = lambda: socket.create_connection(("127.0.0.1", port)).close()  # noqa: E731
        return start_service(arguments + local, port, f"tcp://127.0.0.1:{port}", reached)

    scheduler = start("scheduler", f"--port={port}")
    workers = [start("worker", scheduler.url, "--no-nanny", "--nthreads=1") for _ in range(2)]
    eventually(lambda: all("Registered to" in each.log.read_text() for each in workers))
    with subprocess.Popen(command(source, "-o", output, "--dask", scheduler.url)) as run:
        eventually(lambda: has_begun(output))
        workers[0].process.kill()
        assert not output.exists()
    for service in (*workers, scheduler):
        service.stop()
    assert (run.returncode, output.read_bytes()) == (0, expected)


def test_rows_that_a_stray_quotation_mark_may_have_joined_are_named(run_cli, tmp_path):
    (file := tmp_path / "in.tsv").write_text('title\tviews\n"We win\t5\nA TV of 55"\t7\n')
    assert "stray quotation mark" in run_cli("check", file, "--signals=clickbait").stderr
