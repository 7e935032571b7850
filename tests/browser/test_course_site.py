"""The course in JupyterLite, served as static files."""

import json

_PANEL = "jupyterapp.shell.currentWidget"


def wait_for_kernel(page):
    page.wait_for_function(f"window.{_PANEL.replace('.', '?.')}?.sessionContext?.session?.kernel")


def opened(visitor, site, name):
    page = visitor.context.new_page()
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


def test_lesson_one_runs_and_an_answer_survives_a_reload(visitor, site):
    page = opened(visitor, site, "01-tour.ipynb")
    assert "image/svg+xml" in json.dumps(run_all(page))
    first_answer_box(page).fill("my own guess")
    page.wait_for_function(
        """() => { jupyterapp.serviceManager.contents.get('jsoup-answers.json', {content: true, format: 'text'})
                    .then(file => window.saved = file.content, () => {});
                 return window.saved?.includes('my own guess') }""",
        polling=200,
    )
    page.reload()
    wait_for_kernel(page)
    run_all(page)
    assert first_answer_box(page).input_value() == "my own guess"


def test_cells_that_need_sockets_keep_their_outputs_after_run_all(visitor, site):
    outputs = run_all(opened(visitor, site, "08-fetching-and-crawling.ipynb"))
    assert all("needs sockets" in json.dumps(each[0]) for each in outputs)
    assert "Requests for staff pages: 0" in json.dumps(outputs)


def test_a_teacher_s_notebook_is_listed_and_set_to_the_browser_s_kernel(site):
    listing = json.loads((site.folder / "course/api/contents/week-1/all.json").read_bytes())
    assert [each["name"] for each in listing["content"]] == ["own.ipynb"]
    notebook = json.loads((site.folder / "course/files/week-1/own.ipynb").read_bytes())
    assert notebook["metadata"]["kernelspec"]["name"] == "python"


def test_every_cell_of_the_first_five_lessons_is_left_to_run(site):
    lessons = sorted(site.folder.glob("course/files/0[1-5]*.ipynb"))
    assert len(lessons) == 5
    assert [path.name for path in lessons if "%%stored" in path.read_text("utf-8")] == []
