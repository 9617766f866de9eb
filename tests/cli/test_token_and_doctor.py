import socket
import zipfile

from http_calls import free_port

from baitlens.tokens import TokenStore


def test_a_token_is_shown_once_stored_hashed_listed_and_revoked(run_cli, tmp_path):
    created = run_cli("token", "create", "Night desk", "--url", "https://Lens.home/baitlens")
    address, _, token = created.stdout.strip().partition("#token=")
    store = TokenStore(tmp_path / "home" / "tokens")
    assert (address, store.find(token).name) == ("https://lens.home/baitlens/", "Night desk")
    stored = "".join(path.name + path.read_text() for path in store.folder.iterdir())
    listed = run_cli("token", "list").output
    assert "Night desk" in listed
    assert token not in stored + listed
    assert "exists" in run_cli("token", "create", "Night desk").output
    assert "stays locked" in run_cli("token", "revoke", "Night desk").output
    assert store.find(token) is None
    assert run_cli("token", "revoke", "Night desk").exit_code == 1


def test_the_doctor_passes_a_sound_set_up(run_cli, redis_url):
    run = run_cli("doctor", "--port", free_port(), env={"BAITLENS_REDIS_URL": redis_url})
    assert run.exit_code == 0
    assert "answers and takes writes" in run.output


def test_the_doctor_names_each_fix(run_cli, tmp_path):
    (broken := tmp_path / "models" / "mismatch").mkdir(parents=True)
    (broken / "config.json").write_text('{"format": 1}')
    env = {
        "BAITLENS_REDIS_URL": f"redis://127.0.0.1:{free_port()}",
        "BAITLENS_MODELS": str(broken.parent),
    }
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = run_cli("doctor", "--port", taken.getsockname()[1], env=env)
    problems = "\n".join(line for line in run.output.splitlines() if "PROBLEM" in line)
    assert (run.exit_code, problems.count("PROBLEM")) == (1, 3)
    for fix in ("Start Redis", "--port", "Reinstall"):
        assert fix in problems


def test_the_store_zips_hold_the_extension_alone(run_cli, tmp_path):
    paths = run_cli("extension", "--zip", tmp_path).output.split()
    assert len(paths) == 2
    for path in paths:
        tops = {name.split("/")[0] for name in zipfile.ZipFile(path).namelist()}
        assert tops == {"manifest.json", "extension", "_locales"}
