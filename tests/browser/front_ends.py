"""The widgets outside JupyterLab. `make front-ends` installs each front end and runs this; `make test` does not."""

import os
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect

import jsoup_nb as jsoup
from tests.browser.firefox import firefox
from tests.browser.lab import environment_in
from tests.browser.panes import assert_at, assert_shows, press

ENVIRONMENTS = Path(os.environ.get("FRONT_ENDS", ".venv/front-ends")).absolute()
MARKUP, TYPED = "<table><b>x<tr><td>y</table>", "<ul><li>one<li><img src=x>"
CELLS = [
    f"import jsoup_nb as jsoup\njsoup.Stepper({MARKUP!r})",
    "jsoup.predict('<p>a<p>b')",
    "jsoup.TraversalStepper(jsoup.parse('<p>a').body)",
    "jsoup.explore(jsoup.parse('<p>a<p>b'))",
]
JUPYTER = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port-retries=0"]
SLOWLY = {"timeout": 60_000}
RIGHT_ARROW = "\ue014"  # as WebDriver names it


@contextmanager
def serving(home, program, *arguments):
    """Run a front end in a folder that has the cells as a notebook and as a marimo app; give its address."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, home / "cells.ipynb")
    cells = ["@app.cell\ndef _():\n    " + cell.replace("\n", "\n    ") + "\n    return\n" for cell in CELLS]
    (home / "cells.py").write_text("import marimo\napp = marimo.App()\n" + "".join(cells))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    program, token = ENVIRONMENTS / program, secrets.token_hex()
    environment = environment_in(home) | {
        "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
        "JUPYTER_TOKEN": token,
        "XDG_CONFIG_HOME": str(home / "config"),
        "XDG_STATE_HOME": str(home / "state"),
        "MARIMO_SKIP_UPDATE_CHECK": "1",
    }
    command = [program, *(each.format(token=token) for each in arguments), f"--port={port}"]
    with open(home / "log", "w") as log:
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 90
        while not is_listening(port):
            assert process.poll() is None, (home / "log").read_text()
            assert time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}", token
    finally:
        process.terminate()
        process.wait(60)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def use_the_widgets(page, has_stored_copies=True):
    stepper, trace = page.locator(".jnb-stepper").first, jsoup.trace(MARKUP)
    expect(stepper.get_by_role("button", name="Edit the source")).to_be_visible(**SLOWLY)
    press(stepper, "Forward")
    assert_shows(stepper, trace, 1)
    expect(stepper).to_be_focused()  # so that Space plays, and does not press Forward again
    page.keyboard.press("ArrowRight")
    assert_at(stepper, 2)
    press(stepper, "Edit the source")
    stepper.get_by_role("textbox", name="Markup").fill(TYPED)
    expect(stepper.get_by_role("tree")).to_contain_text('"one"', **SLOWLY)
    trace = jsoup.trace(TYPED)
    assert_shows(stepper, trace, len(trace) - 1)

    exercise = page.locator(".jnb-exercise")
    exercise.get_by_role("textbox", name="Your tree").fill('p "a"\np "b"')
    press(exercise, "Check")
    expect(exercise.locator(".jnb-outcome")).to_contain_text("Right", **SLOWLY)

    traversal = page.locator(".jnb-traversal")
    press(traversal, "Forward")
    expect(traversal.get_by_role("status")).to_contain_text("head(p, 1)")

    explorer = page.locator(".jnb-explorer")
    explorer.locator(".jnb-query-box").fill("p")
    expect(explorer.locator(".jnb-match-count")).to_contain_text("2", **SLOWLY)

    expect(page.locator(".jnb-stored")).to_have_count(len(CELLS) if has_stored_copies else 0)
    expect(page.locator(".jnb-stored:visible")).to_have_count(0)
    expect(page.locator(".jnb-widget:visible")).to_have_count(len(CELLS))
    expect(page.locator(".jnb-kernel-note:visible")).to_have_count(0)


def test_notebook_7(page, tmp_path):
    page.set_viewport_size({"width": 1300, "height": 3000})  # it draws only the cells in view
    exposed = "--JupyterNotebookApp.expose_app_in_browser=True"
    with serving(tmp_path, "current/bin/jupyter-notebook", *JUPYTER, exposed) as (url, token):
        page.goto(f"{url}/notebooks/cells.ipynb?token={token}")
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.status === 'idle'", **SLOWLY)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")
        use_the_widgets(page)


def test_notebook_6_with_colab_s_versions(page, tmp_path):
    with serving(tmp_path, "colab/bin/jupyter-notebook", *JUPYTER) as (url, token):
        page.goto(f"{url}/notebooks/cells.ipynb?token={token}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager", **SLOWLY)
        page.wait_for_function("Jupyter.notebook.kernel.info_reply.status === 'ok'", **SLOWLY)
        page.evaluate("Jupyter.notebook.execute_all_cells()")
        use_the_widgets(page)


def test_voila(page, tmp_path):
    options = ["--no-browser", "--Voila.ip=127.0.0.1", "--token={token}"]
    with serving(tmp_path, "current/bin/voila", "cells.ipynb", *options) as (url, token):
        page.goto(f"{url}/?token={token}", **SLOWLY)
        use_the_widgets(page)


def test_marimo(page, tmp_path):
    options = ["--headless", "--host=127.0.0.1", "--token", "--token-password={token}"]
    with serving(tmp_path, "current/bin/marimo", "run", "cells.py", *options) as (url, token):
        page.goto(f"{url}/?access_token={token}")
        use_the_widgets(page, has_stored_copies=False)
        page.goto("about:blank")  # or marimo's own script fails when its server stops


def test_the_saved_page_in_firefox(tmp_path):
    trace, saved = jsoup.trace(MARKUP), tmp_path / "steps.html"
    with firefox(tmp_path) as tab:
        tab.open(jsoup.Stepper(trace).save_html(saved).as_uri(), 1300, 1000)
        for index in range(len(trace)):
            assert_shows(tab, trace, index)
            tab.press(RIGHT_ARROW)
        tab.click("[role=treeitem]:has(.jnb-moved)")
        story = tab.evaluate("root => root.querySelector('.jnb-story').textContent")
        assert story.startswith("<b>")
        tab.click("[aria-label='First step']")
        assert_shows(tab, trace, 0)
