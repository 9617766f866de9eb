"""Coverage of real saved pages. Run with `-s` to see the figures for each."""

import pytest
from driver import CHIP, layout_of, open_card
from local_site import as_baitlens, clickbait
from playwright.sync_api import expect
from saved_pages import Visit, open_saved


def visit_all(browser, shared_dir, pattern):
    paths = sorted((shared_dir / "pages").glob(f"{pattern}.html.gz"))
    assert paths
    for path in paths:
        page, name, expected = open_saved(browser, path)
        browser.read_through(page)
        yield page, Visit(name, expected, browser.sent_items, page.locator(CHIP).count())


@pytest.mark.parametrize(
    ("folder", "floor"), [("youtube", 0.98), ("reddit", 0.98), ("fronts", 0.9)]
)
def test_listed_items_get_chips_with_few_strays_and_no_ads(browser, shared_dir, folder, floor):
    required = missed = strays = 0
    for _, visit in visit_all(browser, shared_dir, f"{folder}/*"):
        found = len(visit.required) - len(visit.missed)
        print(f"{visit.name}: {found} of {len(visit.required)}, {len(visit.strays)} strays")
        assert visit.chips >= found, visit.name
        assert visit.ads == [], visit.name
        required += len(visit.required)
        missed += len(visit.missed)
        strays += len(visit.strays)

    print(f"{folder}: {required - missed} of {required}, {strays} strays")
    assert missed <= (1 - floor) * required
    assert strays <= (1 - floor) * required


def test_articles_are_read_whole_and_get_a_mismatch_badge(browser, shared_dir):
    recalls, precisions, english_verdicts = [], [], []
    for page, visit in visit_all(browser, shared_dir, "articles/*"):
        badge = page.locator(f"{CHIP} [data-signal=mismatch]")
        if not visit.expected["is_article"]:
            assert (visit.article, badge.count()) == (None, 0), visit.name
            continue
        expect(badge, visit.name).to_have_count(1)
        visit.sent = browser.sent_items
        recall, precision = visit.body_recall_and_precision()
        tone = badge.get_attribute("data-tone")
        print(f"{visit.name}: recall {recall:.2f}, precision {precision:.2f}, {tone}")
        recalls.append(recall)
        precisions.append(precision)
        is_live_blog = "live-blog" in visit.expected.get("tags", [])
        if visit.expected.get("lang", "en").startswith("en") and not is_live_blog:
            english_verdicts.append(tone != "unknown")

    recall, precision = sum(recalls) / len(recalls), sum(precisions) / len(precisions)
    print(f"{len(recalls)} articles: recall {recall:.2f}, precision {precision:.2f}")
    assert min(recalls) >= 0.6
    assert min(recall, precision) >= 0.9
    assert sum(english_verdicts) >= 0.9 * len(english_verdicts)


@pytest.mark.parametrize("name", ["reddit/feed-2025-05-shreddit", "fronts/guardian-2025-12"])
def test_chips_move_nothing_and_take_the_pointer_above_overlay_links(browser, shared_dir, name):
    browser.configure(sitesOff=["reddit.com", "theguardian.com"])
    page, _, _ = open_saved(browser, shared_dir / "pages" / f"{name}.html.gz")
    layout = layout_of(page)

    browser.configure(sitesOff=[])
    browser.settle(page)

    assert layout_of(page) == layout
    for chip in page.locator(CHIP).all()[:12]:
        open_card(chip)
        expect(chip).to_have_attribute("aria-expanded", "true")
        page.keyboard.press("Escape")


@pytest.mark.parametrize("folder", ["youtube", "reddit", "fronts"])
def test_hiding_bait_takes_no_other_title_with_it(browser, shared_dir, local_site, folder):
    def judge(item):
        return clickbait("high", 0.9) if len(item["title"]) % 4 == 0 else clickbait()

    browser.configure(serverUrl=local_site(as_baitlens(judge)).url)
    shown = "chips => chips.filter(chip => chip.checkVisibility()).length"
    hidden = 0
    for page, visit in visit_all(browser, shared_dir, f"{folder}/*"):
        plain = page.locator("[data-baitlens=fine]")
        before = plain.evaluate_all(shown)

        browser.configure(bait="hide")
        hidden += browser.settle(page)["hidden"]

        assert plain.evaluate_all(shown) >= before, visit.name
        browser.configure(bait="badge")
    assert hidden > 0
