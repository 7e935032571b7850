"""The course in JupyterLite, served as static files."""

import json

from tests.browser.lite import first_answer_box, open_lesson, run_all, wait_for_kernel

LOOK = """() => jupyterapp.serviceManager.contents.get("jsoup-answers.json", {content: true, format: "text"})
    .then(file => file.content, () => "")"""


def test_lesson_one_runs_and_an_answer_survives_a_reload(visitor, site):
    page = open_lesson(visitor.context, site, "01-tour.ipynb")
    assert "image/svg+xml" in json.dumps(run_all(page))
    box = first_answer_box(page)
    box.fill("my")
    page.wait_for_function(f"() => ({LOOK})().then(text => window.saved = text) && window.saved?.includes('my')")
    page.evaluate(
        f"async () => {{ window.looks = []; (async () => {{ for (;;) looks.push(await ({LOOK})()) }})() }}"
    )
    box.press_sequentially(" own", delay=100)
    page.wait_for_function("looks.at(-1).includes('my own')")
    assert all(json.loads(text)["answers"] for text in page.evaluate("[...new Set(looks)]"))

    box.press_sequentially(" guess")
    page.reload()
    wait_for_kernel(page)
    run_all(page)
    assert first_answer_box(page).input_value() == "my own guess"
    page.wait_for_function(f"() => ({LOOK})().then(text => window.saved = text) && window.saved?.includes('guess')")


def test_cells_that_need_sockets_keep_their_outputs_after_run_all(visitor, site):
    outputs = run_all(open_lesson(visitor.context, site, "08-fetching-and-crawling.ipynb"))
    assert all("needs sockets" in json.dumps(each[0]) for each in outputs)
    assert "Requests for staff pages: 0" in json.dumps(outputs)


def test_the_lesson_on_cleaning_and_xml_runs(visitor, site):
    assert "text/html" in json.dumps(run_all(open_lesson(visitor.context, site, "07-cleaning-and-xml.ipynb")))


def test_the_lesson_on_templates_runs_flask(visitor, site):
    outputs = json.dumps(run_all(open_lesson(visitor.context, site, "10-from-page-to-template.ipynb")))
    assert "through tea.html:6:3" in outputs
    assert "%%stored" not in (site.folder / "course/files/10-from-page-to-template.ipynb").read_text("utf-8")


def test_a_teacher_s_notebook_is_listed_and_set_to_the_browser_s_kernel(site):
    listing = json.loads((site.folder / "course/api/contents/week-1/all.json").read_bytes())
    assert [each["name"] for each in listing["content"]] == ["own.ipynb"]
    notebook = json.loads((site.folder / "course/files/week-1/own.ipynb").read_bytes())
    assert notebook["metadata"]["kernelspec"]["name"] == "python"


def test_every_cell_of_the_first_five_lessons_is_left_to_run(site):
    lessons = sorted(site.folder.glob("course/files/0[1-5]*.ipynb"))
    assert len(lessons) == 5
    assert [path.name for path in lessons if "%%stored" in path.read_text("utf-8")] == []
