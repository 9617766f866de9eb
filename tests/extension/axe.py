"""WCAG 2.2 AA by axe-core."""

from driver import ROOT

AXE = ROOT / "tests" / "node_modules" / "axe-core" / "axe.min.js"
OURS = "[data-baitlens], [data-baitlens-part]"
RUN = """async scope => {
    // axe-core can work out contrast only inside the body.
    for (const part of document.querySelectorAll('html > [data-baitlens-part]'))
        document.body.moveBefore(part, null);
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
    const {violations, passes} = await axe.run(scope, {runOnly});
    return {
        faults: violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html}`)),
        passed: passes.map(({id}) => id),
    };
}"""


def assert_accessible(page, scope="html"):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    outcome = page.evaluate(RUN, scope)
    assert not outcome["faults"], outcome["faults"]
    assert {"color-contrast", "target-size"} <= set(outcome["passed"])
