"""The Django site of the manual's "From the page to the template", as `django-admin startproject` makes it."""

import re
import subprocess
import sys

from tests.suites import ROOT

_VIEW = """
from django.shortcuts import render
urlpatterns.append(path("tea/", lambda request: render(request, "tea.html", {"price": 4.5})))
"""


def make_site(folder):
    subprocess.run([sys.executable, "-m", "django", "startproject", "shop", folder], check=True)
    page = (ROOT / "docs/find-the-template.md").read_text("utf-8")
    (folder / "templates").mkdir()
    for name, text in zip(["tea", "_price"], re.findall(r"```html\n(.*?)```", page, re.DOTALL), strict=True):
        (folder / f"templates/{name}.html").write_text(text)
    for name, more in {"settings": 'TEMPLATES[0]["DIRS"] = [BASE_DIR / "templates"]', "urls": _VIEW}.items():
        with (folder / f"shop/{name}.py").open("a") as file:
            file.write(more)
