"""What a stepper's panes show, and what a trace says that they should."""

from playwright.sync_api import expect

import jsoup_nb as jsoup
from jsoup_nb.strings import excerpt
from jsoup_nb.views.labels import quoted, repair_of

_READ = """async (root, index) => {
    const all = (selector, within = root) => [...within.querySelectorAll(selector)];
    const texts = (selector, within) => all(selector, within).map(element => element.textContent);
    const isReady = () => texts(".jnb-index")[0] === index && root.querySelector("[role=treeitem]");
    for (const deadline = Date.now() + 60_000; !isReady(); await new Promise(requestAnimationFrame)) {
        if (Date.now() > deadline) throw new Error(`At step ${texts(".jnb-index")}, not ${index}`);
    }
    return {
        lit: texts(".jnb-source-pane .jnb-current").join(""),
        state: texts(".jnb-state-now .jnb-now"),
        mode: texts(".jnb-mode-now .jnb-now"),
        open: texts(".jnb-open-elements .jnb-chip"),
        active: texts(".jnb-active-formatting .jnb-chip"),
        token: texts(".jnb-token .jnb-tag").map(name => name.trim()),
        explanation: texts(".jnb-sentence"),
        link: all(".jnb-standard").map(link => link.href),
        effects: texts(".jnb-effects li"),
        errors: texts(".jnb-step-pane .jnb-problem .jnb-error"),
        tree: all("[role=treeitem]").map(row => [
            row.ariaLevel - 1,
            texts(".jnb-label > .jnb-tag:first-child", row)[0] ?? texts(".jnb-label", row)[0],
            texts(".jnb-mark:not(.jnb-role)", row)[0] ?? null,
        ]),
    };
}"""


def _row(node, depth):
    if node._is_shadow_root:
        label = node._label()
    elif node._is_root:
        label = "#content" if depth else node.node_name
    elif isinstance(node, jsoup.Element):
        label = f"<{excerpt(node.tag_name)}"
    elif isinstance(node, jsoup.Comment):
        label = f"<!--{excerpt(node.data, 80)}-->"
    elif node.node_name == "#cdata":
        label = f"<![CDATA[{excerpt(node.data, 80)}]]>"
    elif isinstance(node, jsoup.TextNode | jsoup.DataNode):
        length = 80 if node.data.strip("\t\n ") else 6
        label = quoted(node.data, length)
    else:
        label = excerpt(node.outer_html, 80)
    return [depth, label, repair_of(node)]


def expected_panes(trace, index):
    step, state = trace[index], trace.at(index)
    is_tag = isinstance(step.token, jsoup.StartTag | jsoup.EndTag)
    lit = trace.document.source[step.span.start.offset : step.span.end.offset]
    return {
        "lit": lit.replace("\r\n", "\n").replace("\r", "\n"),
        "state": [state.tokenizer_state],
        "mode": [state.insertion_mode] if state.insertion_mode else [],
        "open": [excerpt(element.tag_name) for element in state.open_elements[-20:]],
        "active": [excerpt(element.tag_name) if element else "marker" for element in state.active_formatting[-20:]],
        "token": [excerpt(step.token.name)] if is_tag and step.token.name else [],
        "explanation": [step.explanation.replace("`", "")],
        "link": [step.spec_url],
        "effects": [str(effect) for effect in step.effects],
        "errors": [error.code for error in step.errors],
        "tree": [_row(*row) for top in (state.document, state.detached) if top for row in top._everything()],
    }


def assert_shows(stepper, trace, index):
    shown, expected = stepper.evaluate(_READ, f"{index:,}"), expected_panes(trace, index)
    rows, all_rows = shown.pop("tree"), expected.pop("tree")
    assert shown == expected, index
    # Only the rows in view exist.
    assert len(rows) >= min(len(all_rows), 12), index
    assert any(all_rows[first : first + len(rows)] == rows for first in range(len(all_rows))), index


def press(stepper, label):
    stepper.get_by_role("button", name=label, exact=True).click()


def assert_at(stepper, index):
    expect(stepper.locator(".jnb-index")).to_have_text(f"{index:,}", timeout=30_000)
