"""Ctrl-C in a real kernel."""

import pytest
from jupyter_client.manager import start_new_kernel

WATCHER = """
import gc, sys, threading, traceback, jsoup_nb as jsoup

def say_when_parsing():
    def is_parsing():
        stack = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident])
        return any(frame.f_globals["__name__"] == "jsoup_nb.parser.engine" for frame, _ in stack)

    while not is_parsing():
        pass
    print("parsing", flush=True)
"""


@pytest.fixture(scope="module")
def kernel():
    manager, client = start_new_kernel()
    client.execute_interactive(f"{WATCHER}\njsoup.diagnose, jsoup.Stepper", timeout=60)
    yield manager, client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.parametrize("call", ["parse", "parse_xml", "trace", "diagnose", "Stepper"])
def test_an_interrupted_parse_leaves_the_kernel_usable(kernel, call):
    manager, client = kernel

    def interrupt_once_begun(message):
        # A line may come in two messages, and a second interrupt could hit the kernel as it replies.
        if message["msg_type"] == "stream" and "parsing" in message["content"]["text"]:
            manager.interrupt_kernel()

    long = f"threading.Thread(target=say_when_parsing).start(); jsoup.{call}('<p>x</p>' * 1_200_000)"
    reply = client.execute_interactive(long, output_hook=interrupt_once_begun, stop_on_error=False, timeout=60)
    assert reply["content"]["ename"] == "KeyboardInterrupt"
    check = "assert gc.isenabled() and jsoup.trace('<b><p>x</b>').document.body.html == '<b></b><p><b>x</b></p>'"
    assert client.execute_interactive(check, timeout=60)["content"]["status"] == "ok"
