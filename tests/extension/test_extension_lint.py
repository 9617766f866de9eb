"""Mozilla's own check of what is uploaded to its store."""

import io
import json
import os
import subprocess
import zipfile

from driver import ROOT

from baitlens.packed_extension import extension_zip


def test_web_ext_finds_no_fault_in_the_firefox_zip(tmp_path):
    zipfile.ZipFile(io.BytesIO(extension_zip("firefox"))).extractall(tmp_path)
    web_ext = ROOT / "tests" / "node_modules" / ".bin" / "web-ext"

    linted = subprocess.run(
        [web_ext, "lint", "--source-dir", tmp_path, "--output", "json", "--no-config-discovery"],
        env=os.environ | {"NO_UPDATE_NOTIFIER": "1"},
        capture_output=True,
        text=True,
    )

    report = json.loads(linted.stdout)
    assert report["errors"] == []
    assert report["metadata"]["id"] == "baitlens@baitlens.invalid"
