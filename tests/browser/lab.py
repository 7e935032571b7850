"""A real JupyterLab on loopback, and a notebook in it."""

import json
import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import nbformat

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "notebook-extension/tracker": {"windowingMode": "none"},  # so that cells out of view stay on the page
}
_WIDGET = "jupyterapp.shell.currentWidget"
_FORGET_NOTEBOOKS = """async () => {
    for (const widget of [...jupyterapp.shell.widgets("main")]) {
        await widget.sessionContext?.shutdown();
        widget.dispose();
    }
    for (const sheet of document.querySelectorAll("style")) if (sheet.textContent.includes(".jnb")) sheet.remove();
    document.body.removeAttribute("style");
    localStorage.clear();
}"""


def tidy(page):
    """Leaves JupyterLab loaded in the page, with nothing of the last test in it."""
    for other in set(page.context.pages) - {page}:
        other.close()
    page.unroute_all()
    page.context.unroute_all()
    page.context.clear_permissions()
    page.evaluate(f"window.jupyterapp && ({_FORGET_NOTEBOOKS})()")


def is_ours(error):
    """Is it one that no script of Jupyter's threw, nor anywidget's complaint about a slow start?"""
    is_jupyter_s = re.search("/static/(lab|notebook)/", error.stack or "")
    return not is_jupyter_s and "Failed to initialize model" not in error.message


class Server(NamedTuple):
    url: str
    token: str
    folder: Path


def environment_in(home):
    """Keeps Jupyter's settings and files out of the user's own folders."""
    places = {f"JUPYTER_{kind}_DIR": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "RUNTIME")}
    return os.environ | places | {"IPYTHONDIR": str(home / "ipython")}


@contextmanager
def lab_server(home):
    folder = home / "notebooks"
    folder.mkdir()
    for plugin, settings in _SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    token = secrets.token_hex()
    environment = environment_in(home) | {"JUPYTER_TOKEN": token}
    with open(home / "log", "w") as log:
        command = [sys.executable, "-m", "jupyterlab", *_OPTIONS]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 90
        while not (found := [path for path in home.glob("runtime/jpserver-*.json") if path.stat().st_size]):
            assert process.poll() is None, (home / "log").read_text()
            assert time.monotonic() < deadline, (home / "log").read_text()
            time.sleep(0.1)
        yield Server(json.loads(found[0].read_text())["url"], token, folder)
    finally:
        process.terminate()
        process.wait(60)


class Notebook:
    def __init__(self, server, page, content=None):
        self.page = page
        name = secrets.token_hex(4)
        self.path = server.folder / f"{name}.ipynb"
        content = content or nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
        content.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(content, self.path)
        page.set_default_timeout(60_000)
        self._url = f"{server.url}lab/workspaces/{name}/tree/{name}.ipynb"
        if page.url.startswith(server.url) and not page.locator(".jp-Dialog").count():  # one would keep the focus
            self.command("docmanager:open", path=self.path.name)
        else:
            page.goto(f"{self._url}?token={server.token}")
        self._wait_until_ready()

    def restart(self):
        self.page.evaluate(f"{_WIDGET}.sessionContext.restartKernel()")

    def reopen(self):
        """Save, restart the kernel and load the page again."""
        self.save()
        self.restart()
        self.reload()

    def save(self):
        self.page.evaluate(f"{_WIDGET}.context.save()")

    def reload(self):
        self.page.evaluate("url => history.replaceState(null, '', url)", self._url)  # a workspace of its own
        self.page.reload()
        self._wait_until_ready()

    def _wait_until_ready(self):
        page = self.page
        page.wait_for_function(
            f"window.{_WIDGET.replace('.', '?.')}?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def run(self, code):
        """Run the code in the last cell, and return its output area."""
        page = self.page
        number = page.evaluate(f"{_WIDGET}.content.activeCellIndex = {_WIDGET}.content.widgets.length - 1")
        page.evaluate(f"code => {_WIDGET}.content.activeCell.model.sharedModel.setSource(code)", code)
        self.command("notebook:run-cell-and-insert-below")
        outputs = page.evaluate(f"{_WIDGET}.content.widgets[{number}].model.outputs.toJSON()")
        assert [output for output in outputs if output["output_type"] == "error"] == []
        return page.locator(".jp-Cell").nth(number).locator(".jp-OutputArea")

    def value(self, expression):
        """Ask the kernel for a value that JSON can hold, without adding a cell."""
        reply = self.page.evaluate(
            f"""value => {_WIDGET}.sessionContext.session.kernel
                .requestExecute({{code: "", silent: true, user_expressions: {{value}}}}).done
                .then(reply => reply.content.user_expressions.value)""",
            f"__import__('IPython').display.JSON([{expression}])",
        )
        assert reply["status"] == "ok", reply
        return reply["data"]["application/json"][0]

    @contextmanager
    def busy_before(self, code):
        """The kernel is busy during the block. It then runs the code, ahead of whatever was sent meanwhile."""
        flag = self.path.with_suffix(".busy")
        waiting = f"import os, time\nwhile os.path.exists({str(flag)!r}): time.sleep(0.01)\n{code}"
        flag.touch()
        kernel = f"{_WIDGET}.sessionContext.session.kernel"
        request = self.page.evaluate_handle(f"code => {kernel}.requestExecute({{code, silent: true}})", waiting)
        yield
        flag.unlink()
        assert request.evaluate("request => request.done.then(reply => reply.content.status)") == "ok"

    def wait_for(self, expression, expected):
        """Widget messages reach the kernel by a way of their own, so a value may take a moment to arrive."""
        deadline = time.monotonic() + 30
        while (value := self.value(expression)) != expected and time.monotonic() < deadline:
            time.sleep(0.05)
        assert value == expected, value

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})", [name, arguments]
        )

    def close(self):
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
