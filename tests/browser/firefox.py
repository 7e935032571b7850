"""A stock Firefox, driven by WebDriver BiDi, as Playwright drives only its own build."""

import json
import subprocess
import time
from contextlib import closing, contextmanager

import websocket


@contextmanager
def firefox(profile):
    command = ["firefox-esr", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        found, deadline = profile / "WebDriverBiDiServer.json", time.monotonic() + 90
        while not (found.exists() and found.stat().st_size):
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.1)
        url = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(found.read_text()))
        with closing(websocket.create_connection(url, timeout=90, suppress_origin=True)) as connection:
            yield Tab(connection)
    finally:
        process.terminate()
        process.wait(60)


class Tab:
    def __init__(self, connection):
        self._connection = connection
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def open(self, url, width, height):
        self._send(
            "browsingContext.setViewport", context=self._context, viewport={"width": width, "height": height}
        )
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, function, argument=None):
        """Call a function with the page's widget and the argument, as a Playwright locator does."""
        call = f"({function})(document.querySelector('.jnb-widget'), {json.dumps(argument)})"
        expression, target = f"Promise.resolve({call}).then(JSON.stringify)", {"context": self._context}
        reply = self._send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def press(self, key):
        self._act("key", {"type": "keyDown", "value": key}, {"type": "keyUp", "value": key})

    def click(self, selector):
        box = self.evaluate("(root, selector) => root.querySelector(selector).getBoundingClientRect()", selector)
        move = {
            "type": "pointerMove",
            "x": int(box["x"] + box["width"] / 2),
            "y": int(box["y"] + box["height"] / 2),
        }
        self._act("pointer", move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})

    def _act(self, device, *actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        self._send("input.performActions", context=self._context, actions=sources)

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._connection.recv())
        assert reply["type"] == "success", reply
        return reply["result"]
