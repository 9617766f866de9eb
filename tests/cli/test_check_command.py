import json

from stories import BAIT, PLAIN


def test_a_title_is_described_with_its_reason(run_cli):
    output = run_cli("check", "--title", BAIT).output
    assert "Clickbait     high" in output
    assert "Holds back the key fact" in output


def test_counts_without_a_site_mean_youtube(run_cli):
    answer = json.loads(run_cli("check", "--title", PLAIN, "--views", 40, "--json").output)
    assert answer["results"][0]["engagement"]["unit"] == "views"


def test_a_bad_title_is_one_line(run_cli):
    result = run_cli("check", "--title", " ")
    assert (result.exit_code, result.output) == (1, "Error: title: Should not be empty.\n")


def test_a_wrong_setting_is_one_line_that_names_it(run_cli):
    result = run_cli("serve", env={"BAITLENS_REDIS_URL": "localhost:6379"})
    assert result.exit_code == 1
    assert result.output.startswith("Error: BAITLENS_REDIS_URL is wrong")
    assert result.output.count("\n") == 1
