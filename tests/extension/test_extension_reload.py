"""What takes a reload of the extension: an update, and being allowed into private windows."""

from driver import CHIP, YOUTUBE, open_card, own_page
from local_site import Reply, as_baitlens, clickbait
from playwright.sync_api import expect


def reload_extension(browser, **configuration):
    """Does what the browser's own page for extensions does."""
    page = browser.context.new_page()
    page.goto("chrome://extensions")
    page.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
    extension_id = browser.origin.removeprefix("chrome-extension://")
    if configuration:
        script = "change => chrome.developerPrivate.updateExtensionConfiguration(change)"
        page.evaluate(script, {"extensionId": extension_id, **configuration})
    else:
        page.evaluate("id => chrome.developerPrivate.reload(id)", extension_id)


def test_open_tabs_carry_on_after_an_update_with_no_doubled_chips(fresh_browser):
    page = fresh_browser.visit(YOUTUBE, "youtube")
    old_chip = page.locator(CHIP).first.element_handle()

    reload_extension(fresh_browser)

    fresh_browser.wait_until(lambda: not old_chip.evaluate("chip => chip.isConnected"))
    expect(page.locator(CHIP)).to_have_count(9)
    expect(open_card(page.locator(f"#dashed {CHIP}")).locator("q").first).to_be_visible()
    expect(page.locator(CHIP)).to_have_count(9)
    assert fresh_browser.errors == []


def test_a_private_window_sends_nothing_until_that_is_allowed(fresh_browser, local_site):
    browser, site = fresh_browser, local_site(lambda _: Reply(own_page("front")))
    server = local_site(as_baitlens(lambda _: clickbait()))
    browser.configure(serverUrl=server.url)
    with browser.context.expect_event("serviceworker") as started:
        reload_extension(browser, incognitoAccess=True)
    browser.worker = started.value
    browser.wait_until(lambda: browser.worker.evaluate("Boolean(globalThis.chrome?.storage)"))
    browser.wait_for_granted_sites()

    tab = browser.worker.evaluate(
        "async url => (await chrome.windows.create({url, incognito: true})).tabs[0].id",
        f"http://post.test:{site.port}/",
    )
    is_listening = (
        "id => chrome.tabs.sendMessage(id, {type: 'summary'}).then(() => true, () => false)"
    )
    browser.wait_until(lambda: browser.worker.evaluate(is_listening, tab))
    ask = """async tabId => {
        const request = {items: [{site: 'news', title: 'A private title'}]};
        const func = request => chrome.runtime.sendMessage({type: 'check', request});
        const call = {target: {tabId}, func, args: [request]};
        return (await chrome.scripting.executeScript(call))[0].result;
    }"""
    assert (browser.worker.evaluate(ask, tab), server.asked) == (None, [])

    browser.configure(privateWindows=True)
    browser.wait_until(lambda: server.asked)
