"""What a diagnosis costs, as ratios in one run. Run `python -m benchmarks.diagnosis_speed`."""

from functools import partial

import jsoup_nb as jsoup
from benchmarks.measuring import best_seconds, pages, report

BROKEN = {
    "600 unclosed <i>": "<p><i>T</p>\n" * 600,
    "600 links in links": "<a href=a>a<a href=b>b</a></a>\n" * 600,
    "600 unclosed in a template": "{% if a %}<p><i>{{ t }}</p>{% endif %}\n" * 600,
}
GROWING = {
    "duplicate attributes": lambda n: "<p" + ' a="b"' * n + ">",
    "conditions in a row": lambda n: "".join(
        f"{{% if a{i} %}}<b>{{% endif %}}x{{% if a{i} %}}</b>{{% endif %}}" for i in range(n)
    ),
    "conditions in each other": lambda n: "".join(f"{{% if a{i} %}}<b>x" for i in range(n)) + "</b>{% endif %}" * n,
    "branches of one condition": lambda n: (
        "{% if a %}<b>" + "".join(f"{{% elif a{i} %}}<b>" for i in range(n)) + "{% endif %}</b>"
    ),
    "conditions in one tag": lambda n: (
        "<p " + "".join(f"{{% if a{i} %}}class=x{{% endif %}} " for i in range(n)) + ">"
    ),
}


def ratio(work, peer):
    seconds = best_seconds({"work": work, "peer": peer}, 3)
    return seconds["work"] / seconds["peer"]


def shown_afresh(text):
    """A Diagnosis remembers part of what showing it needs, so each round makes its own."""
    return ratio(lambda: jsoup.diagnose(text)._repr_html_(), partial(jsoup.diagnose, text)) - 1


if __name__ == "__main__":
    print("diagnose, with parse as 1")
    ratios = [ratio(partial(jsoup.diagnose, text), partial(jsoup.parse, text)) for text in pages().values()]
    report("the slowest of the real pages", max(ratios), 5)
    print("Showing a Diagnosis, with making it as 1")
    report("the slowest of the real pages", max(map(shown_afresh, pages().values())), 3)
    for title, text in BROKEN.items():
        report(title, shown_afresh(text), 3)
    print("diagnose on 5,000, with 500 as 1")
    for title, shape in GROWING.items():
        report(title, ratio(partial(jsoup.diagnose, shape(5000)), partial(jsoup.diagnose, shape(500))), 15)
