"""Drives a notebook in the site's JupyterLite."""

_PANEL = "jupyterapp.shell.currentWidget"


def wait_for_kernel(page):
    page.wait_for_function(f"window.{_PANEL.replace('.', '?.')}?.sessionContext?.session?.kernel")


def open_lesson(context, site, name):
    page = context.new_page()
    page.goto(f"{site.url}course/lab/index.html?path={name}")
    wait_for_kernel(page)
    return page


def run_all(page):
    """The outputs of each code cell afterwards."""
    page.evaluate(f"{_PANEL}.content.widgets.forEach(cell => cell.model.outputs?.clear())")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
    cells = page.evaluate(f"{_PANEL}.content.model.toJSON().cells.filter(cell => cell.cell_type === 'code')")
    assert [out for cell in cells for out in cell["outputs"] if out["output_type"] == "error"] == []
    assert all(cell["execution_count"] for cell in cells if cell["source"])
    return [cell["outputs"] for cell in cells]


def first_answer_box(page):
    page.evaluate(
        f"""{_PANEL}.content.scrollToItem({_PANEL}.content.widgets.findIndex(
            cell => cell.model.type === 'code' && /predict|exercises/.test(cell.model.sharedModel.source)
                && JSON.stringify(cell.model.outputs.toJSON()).includes('widget-view')))"""
    )
    return page.locator(".jnb-exercise textarea:visible").first
