"""Finds the installed extension, and packs it for the stores."""

import io
import json
import zipfile
from pathlib import Path

_PACKAGE = Path(__file__).parent
# What only the other browser reads, and each store warns about.
_FOREIGN_KEYS = {
    "chrome": [("background", "scripts"), ("browser_specific_settings",)],
    "firefox": [("background", "service_worker"), ("minimum_chrome_version",)],
}
BROWSERS = tuple(_FOREIGN_KEYS)


def extension_folder() -> Path:
    """In a wheel it lies inside the package; a checkout's root is the extension."""
    unpacked = _PACKAGE / "unpacked"
    return unpacked if unpacked.is_dir() else _PACKAGE.parents[1]


def extension_zip(browser: str) -> bytes:
    root, content = extension_folder(), io.BytesIO()
    manifest = json.loads((root / "manifest.json").read_bytes())
    for *parents, key in _FOREIGN_KEYS[browser]:
        (manifest[parents[0]] if parents else manifest).pop(key, None)
    files = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for folder in ("_locales", "extension")
        for path in sorted((root / folder).rglob("[!.]*"))
        if path.is_file() and path.name != "package.json"
    }
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in {
            "manifest.json": json.dumps(manifest, indent=2).encode(),
            **files,
        }.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that a build can be repeated
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
