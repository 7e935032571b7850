"""A notebook is one page, so each widget and repr brings the shared sheets again, in any order."""

WIDGETS = {
    "stepper": 'jsoup.Stepper("<table><b>x</b><tr><td>1", index=30, breakpoints="<b>")',
    "traversal": 'jsoup.TraversalStepper(jsoup.parse("<p>a<b>b").body, index=3)',
    "explorer": 'jsoup.explore("<ul><li>Tea<li>Jam", "li")',
    "exercise": 'jsoup.predict("<p>One<p>Two", hint="Count them.")',
}
CHANGED_BY_ORDER = """() => {
    const parts = [...document.querySelectorAll(".jnb-widget, .jnb-widget *")];
    const look = part => {
        const {width, height} = part.getBoundingClientRect();
        const style = getComputedStyle(part);
        const names = ["color", "background", "border", "font", "padding", "margin", "minHeight", "minWidth"];
        return [width, height, ...names.map(name => style[name])].join();
    };
    const sheets = new Set([...document.querySelectorAll("style")].map(sheet => sheet.textContent));
    const before = parts.map(look);
    return [...sheets].filter(text => text.includes("--mono:")).map(textContent => {
        const last = document.body.appendChild(Object.assign(document.createElement("style"), {textContent}));
        const changed = parts.filter((part, at) => look(part) !== before[at]);
        last.remove();
        return changed.map(part => part.getAttribute("class"));
    });
}"""


def test_a_widget_looks_the_same_whichever_sheet_comes_last(notebook):
    notebook.page.set_viewport_size({"width": 700, "height": 3000})
    notebook.run('import jsoup_nb as jsoup\njsoup.parse("<p>Tea")').locator(".jnb-card").wait_for()
    for name, cell in WIDGETS.items():
        notebook.run(cell).locator(f".jnb-{name} .jnb-pane").first.wait_for()
    changed = notebook.page.evaluate(CHANGED_BY_ORDER)
    assert len(changed) > len(WIDGETS)
    assert not any(changed)
