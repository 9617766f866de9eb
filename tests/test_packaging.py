import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from stories import BAIT

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_the_extension_and_works_away_from_the_checkout(tmp_path):
    build = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target=wheel",
        f"--directory={tmp_path}",
    ]
    subprocess.run(build, cwd=ROOT, check=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    for path in ("manifest.json", "_locales/en/messages.json", "extension/sites"):
        assert (installed / "baitlens" / "unpacked" / path).exists()
    assert (installed / "model_export" / "labels" / "title-ratings.tsv").exists()

    # Without `site`, the checkout's editable install is not on the path.
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    output = subprocess.check_output(
        [sys.executable, "-S", "-m", "baitlens", "check", "--title", BAIT],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
        text=True,
    )
    assert "Clickbait     high" in output
