"""Retakes docs/images/card.png. Usage: python tests/extension/retake_screenshot.py SERVER_URL"""

import sys
import tempfile
from pathlib import Path

from driver import CHIP, FRONT, ROOT, Browser, copy_with_all_sites_granted, open_card
from playwright.sync_api import sync_playwright


def main(server_url: str) -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = Browser(
            playwright,
            copy_with_all_sites_granted(Path(folder, "extension")),
            Path(folder, "profile"),
            viewport={"width": 1024, "height": 640},
            device_scale_factor=1.25,  # makes the stores' 1280 by 800
            uses_default_port=True,
        )
        browser.configure(serverUrl=server_url)
        browser.wait_for_granted_sites()
        page = browser.visit(FRONT, "front")
        card = open_card(page.locator(CHIP).first)
        card.locator("[data-signal=clickbait] li").first.wait_for()
        page.screenshot(path=ROOT / "docs" / "images" / "card.png")
        browser.context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
