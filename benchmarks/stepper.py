"""Times the opening of a stepper, and then the saved stepper in Chromium, on a page of 1 MB and on one of 10 KB.

python -m benchmarks.stepper
"""

import shutil
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

import jsoup_nb as jsoup
from benchmarks.measuring import best_seconds, pages, report
from jsoup_nb.display import as_html, as_text
from jsoup_nb.views.payload import findings_of, payload
from tests import suites
from tests.browser.lab import QUIET

# A message posted from an animation frame is delivered once that frame has been laid out and painted.
_TIME = """async ([places, steps]) => {
    const timed = (act) => new Promise((resolve) => requestAnimationFrame(() => {
        const [started, channel] = [performance.now(), new MessageChannel()];
        channel.port1.onmessage = () => resolve(performance.now() - started);
        act();
        channel.port2.postMessage(null);
    }));
    const [slider, forward] = [".jnb-slider", "[aria-label=Forward]"].map((each) => document.querySelector(each));
    const times = { jumps: [], steps: [] };
    for (const place of places) {
        times.jumps.push(await timed(() => ((slider.value = place), slider.dispatchEvent(new Event("input")))));
        for (let step = 0; step < steps; step++) times.steps.push(await timed(() => forward.click()));
    }
    return times;
}"""


def measure(browser, name, folder):
    stepper = jsoup.Stepper(suites.page_path(name))
    last = len(stepper.trace) - 1
    page = browser.new_page(viewport={"width": 1300, "height": 800})
    page.goto(stepper.save_html(Path(folder, f"{name}.html")).as_uri())
    page.get_by_role("treeitem").first.wait_for()
    times = page.evaluate(_TIME, [[last, 0, *Random(0).sample(range(last), 30)], 12])
    page.close()
    return median(times["steps"]), max(times["jumps"]), len(stepper._log) / len(stepper.source.encode())


def opening():
    """CPU time until the first view can be sent. A large page's findings wait until the browser asks."""
    text = pages()["wikipedia-2"]
    parse = {"parse": lambda: jsoup.parse(text)}
    opened = []

    def open_one():
        opened.append(jsoup.Stepper(text))
        return opened[-1]._repr_mimebundle_()

    def close_all():  # or ipywidgets would keep every one, and each round would have more to collect
        while opened:
            opened.pop().close()

    print("Opening a stepper on wikipedia-2, with our parse as 1")
    seconds = best_seconds(parse | {"open": open_one, "close": close_all}, 7)
    report("Stepper(text) and its first view", seconds["open"] / seconds["parse"], 3)
    trace = jsoup.trace(text)
    parts = {
        "of that, tracing": lambda: jsoup.trace(text),
        "of that, packing the log": lambda: payload(trace, has_kernel=True),
        "of that, the static views": lambda: (as_html(trace), as_text(trace)),
        "afterwards, the findings": lambda: findings_of(trace),
    }
    seconds = best_seconds(parse | parts)
    for name in parts:
        report(name, seconds[name] / seconds["parse"])


def main():
    opening()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        small, _, _ = measure(browser, "daringfireball-1", folder)
        step, jump, sent = measure(browser, "wikipedia-2", folder)
    print("| On a page of 1 MB | Measured |\n| --- | --: |")
    print(f"| A step, painted (median) | {step:.1f} ms |")
    print(f"| The same, against a page of 10 KB | {step / small:.1f}× |")
    print(f"| A jump (slowest of 32, first to last step among them) | {jump:.0f} ms |")
    print(f"| Data sent to the browser, against the source | {sent:.1f}× |")


if __name__ == "__main__":
    main()
