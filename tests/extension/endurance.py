"""Scrolls a feed of ever new cards past the extension, and counts what stays in memory."""

from dataclasses import dataclass

from driver import YOUTUBE, Browser, own_page
from playwright.sync_api import Page

CARDS_A_VIEW = 25
# As YouTube does: the address changes with no reload, half the cards are reused and half are new.
NAVIGATE = """([first, count, getsChips]) => new Promise(done => {
    history.replaceState(null, '', `/results?page=${first}`);
    scrollTo(0, 0);
    const grid = document.querySelector('#grid');
    for (const card of [...grid.children].slice(count / 2)) card.remove();
    while (grid.children.length < count) grid.append(model.cloneNode(true));
    [...grid.children].forEach((card, place) => {
        for (const link of card.querySelectorAll('a')) link.href = `/watch?v=${first + place}`;
        card.querySelector('h3 span').firstChild.data = `Tide table number ${first + place}`;
    });
    if (!getsChips) return requestAnimationFrame(() => requestAnimationFrame(done));
    const old = new Set(grid.querySelectorAll('[data-baitlens]'));
    const watcher = new MutationObserver(() => {
        const chips = [...grid.querySelectorAll('[data-baitlens]')];
        if (chips.length !== count || chips.some(chip => old.has(chip))) return;
        watcher.disconnect();
        scrollTo(0, document.body.scrollHeight);
        done();
    });
    watcher.observe(grid, {childList: true, subtree: true});
})"""
EMPTY_THE_GRID = """() => {
    window.model = document.querySelector('#wiz');
    model.removeAttribute('id');
    model.querySelector('[data-baitlens]').remove();
    document.querySelector('#grid').replaceChildren();
}"""


@dataclass(frozen=True)
class Memory:
    nodes: int
    listeners: int
    heap_kb: int


class Feed:
    def __init__(self, browser: Browser):
        self.page: Page = browser.open(YOUTUBE, own_page("youtube"))
        self.cards_seen = 0
        self._session = browser.context.new_cdp_session(self.page)
        browser.settle(self.page)
        self.page.evaluate(EMPTY_THE_GRID)

    def navigate(self, times: int, gets_chips: bool = True) -> None:
        for _ in range(times):
            self.page.evaluate(NAVIGATE, [self.cards_seen, CARDS_A_VIEW, gets_chips])
            self.cards_seen += CARDS_A_VIEW

    def memory(self) -> Memory:
        for _ in range(3):
            self._session.send("HeapProfiler.collectGarbage")
        counts = self._session.send("Memory.getDOMCounters")
        heap = self._session.send("Runtime.getHeapUsage")["usedSize"]
        return Memory(counts["nodes"], counts["jsEventListeners"], heap // 1024)
