"""How many selectors `explain_selector(was=)` repairs, of those that a real theme's new version breaks.

Each version is installed into a folder of its own, and renders the same content. Every word of that content is
unique, which tells what a selector should find in the new version without asking the code under test. The selectors
are those that people copy or write: a browser's path of tags, classes and positions, whole or cut short.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import jsoup_nb as jsoup

WORD = re.compile(r"\bzq[a-j]+\b", re.IGNORECASE)
SPHINX = """#
=============

.. contents::

{sections}"""
SPHINX_SECTION = """#
-------------

# *#* and ``#``, see `# <https://example.com/>`_ [@]_.

.. [@] # #

.. note:: # #

.. py:function:: #(#, #)

   # #

   :param #: # #

- # #
- # #

.. list-table::
   :header-rows: 1

   * - #
     - #
   * - #
     - #

.. code-block:: python

   # = "#"

.. figure:: https://example.com/a.png

   # #

.. topic:: #

   # #

"""
MARKDOWN_SECTION = """§§ #

# *#* and `#`, see [#](https://example.com/).

!!! note "#"
    # #

- # #
- # #

| # | # |
| - | - |
| # | # |

```python
# = "#"
```

"""
ADMIN = """
import django, sys
from django.conf import settings
apps = ["django.contrib." + name for name in "admin auth contenttypes sessions messages".split()]
processors = ["django.contrib.auth.context_processors.auth", "django.template.context_processors.request"]
settings.configure(
    SECRET_KEY="x", ALLOWED_HOSTS=["*"], ROOT_URLCONF="__main__", INSTALLED_APPS=apps, STATIC_URL="/s/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    MIDDLEWARE=["django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware"],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True,
        "OPTIONS": {"context_processors": processors}}],
)
django.setup()
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.core.management import call_command
from django.test import Client
from django.urls import path
urlpatterns = [path("", admin.site.urls)]
call_command("migrate", verbosity=0)
client = Client()
client.force_login(User.objects.create_superuser("#", "#@example.com", None, first_name="#"))
{rows}
for number, url in enumerate(["/", "/auth/user/", "/auth/group/", "/auth/user/2/change/", "/auth/user/2/delete/",
        "/auth/user/2/history/"]):
    open(f"{number}.html", "wb").write(client.get(url).content)
"""
ADMIN_ROW = """User.objects.create(username="#", email="#@example.com", first_name="#", last_name="#")
client.post("/auth/group/add/", {"name": "#"})
"""
OLD_SPHINX = (
    "sphinx==4.2.0 docutils==0.16 setuptools<80 alabaster==0.7.12 sphinxcontrib-applehelp==1.0.4 "
    "sphinxcontrib-devhelp==1.0.2 sphinxcontrib-htmlhelp==2.0.1 sphinxcontrib-qthelp==1.0.3 "
    "sphinxcontrib-serializinghtml==1.1.5"
)
OLD_MKDOCS = "jinja2<3 markupsafe<2.1 markdown<3.4 setuptools<80"
# A name, the theme, and the requirements of the old version and of the new.
THEMES = [
    ("Sphinx, alabaster", "alabaster", OLD_SPHINX, "sphinx==8.1.3"),
    (
        "Sphinx, Read the Docs",
        "sphinx_rtd_theme",
        f"sphinx-rtd-theme==0.5.2 {OLD_SPHINX}",
        "sphinx-rtd-theme==3.0.2 sphinx==8.1.3",
    ),
    ("MkDocs, its own theme", "mkdocs", f"mkdocs==1.2.3 {OLD_MKDOCS}", "mkdocs==1.6.1"),
    (
        "MkDocs, Material",
        "material",
        f"mkdocs-material==4.6.3 mkdocs==1.2.3 {OLD_MKDOCS}",
        "mkdocs-material==9.5.49",
    ),
    ("Django's admin", "django", "django==2.2.28", "django==5.2"),
]


def write_content(program: str, folder: Path) -> list[str]:
    """Gives the arguments with which Python renders it."""
    words = ("zq" + "".join("abcdefghij"[int(digit)] for digit in str(number)) for number in count(100))

    def write(name: str, text: str) -> None:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(re.sub("#", lambda _: next(words), text).replace("@]", "#]").replace("§", "#"))

    if program == "django":
        write("admin.py", ADMIN.replace("{rows}", ADMIN_ROW * 4))
        return ["admin.py"]
    if program in ("mkdocs", "material"):
        write("mkdocs.yml", f"site_name: #\ntheme: {program}\nmarkdown_extensions: [admonition]\n")
        for name in ("index", "one", "two"):
            write(f"docs/{name}.md", "§ #\n\n" + MARKDOWN_SECTION * 3)
        return ["-m", "mkdocs", "build", "-q"]
    write("conf.py", f"project = '#'\nhtml_theme = '{program}'\n")
    write("index.rst", "#\n=========\n\n.. toctree::\n\n   one\n   two\n")
    for name in ("one", "two"):
        write(f"{name}.rst", SPHINX.format(sections=SPHINX_SECTION * 3))
    return ["-m", "sphinx", "-Q", ".", "site"]


def rendered(program: str, requirements: str, cache: Path) -> dict[str, jsoup.Document]:
    folder = cache / re.sub(r"\W+", "-", f"{program} {requirements}")[:80]
    if not (folder / "done").exists():
        install = [sys.executable, "-m", "pip", "install", "-q", "--target", folder / "packages"]
        subprocess.run([*install, *requirements.split()], check=True, capture_output=True)
        (folder / "content").mkdir(exist_ok=True)
        command = [sys.executable, "-S", *write_content(program, folder / "content")]
        subprocess.run(command, cwd=folder / "content", env={"PYTHONPATH": str(folder / "packages")}, check=True)
        (folder / "done").touch()
    pages = sorted((folder / "content").rglob("*.html"))
    return {str(path.relative_to(folder)): jsoup.parse(path) for path in pages}


def copied_selectors(element: jsoup.Element) -> Iterator[str]:
    line = [each for each in reversed([element, *element.parents]) if each.tag_name != "html"]
    named = [each.tag_name + "".join(f".{name}" for name in each.class_names if name.isascii()) for each in line]
    yield element.css_selector
    yield " > ".join(named)
    yield " > ".join(named[-3:])
    yield " ".join([*[step for step in named[:-1] if "." in step][-1:], named[-1]])


def words_of(elements: jsoup.Elements) -> list[list[str]]:
    return sorted(WORD.findall(each.text.lower()) for each in elements)


def outcomes(
    old: jsoup.Document, new: jsoup.Document, most: int, chance: random.Random
) -> Iterator[tuple[str, str]]:
    holders = [each for each in old.select("body *") if WORD.search(each.own_text)]
    queries = sorted({query for each in holders for query in copied_selectors(each)})
    available = Counter(map(tuple, words_of(new.select("body *"))))
    broken = [
        (query, wanted)
        for query in queries
        if all(wanted := words_of(old.select(query))) and words_of(new.select(query)) != wanted
        if Counter(map(tuple, wanted)) <= available  # else the new version does not show it at all
    ]
    for query, wanted in chance.sample(broken, min(most, len(broken))):
        better = jsoup.explain_selector(new, query, was=old).suggestion
        yield (
            "no suggestion" if not better else "repaired" if words_of(new.select(better)) == wanted else "wrong",
            f"{query}  ->  {better}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "jsoup-nb-themes"))
    parser.add_argument("--selectors", type=int, default=25, help="the most to take from each page")
    parser.add_argument("--only", default="", help="the themes whose names match this regular expression")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="print each")
    options = parser.parse_args()
    total: Counter[str] = Counter()
    for name, program, *versions in (each for each in THEMES if re.search(options.only, each[0])):
        old, new = (rendered(program, each, options.cache) for each in versions)
        chance, counts = random.Random(options.seed), Counter[str]()
        for page in sorted(old.keys() & new.keys()):
            for outcome, told in outcomes(old[page], new[page], options.selectors, chance):
                counts[outcome] += 1
                if options.misses and outcome != "repaired":
                    print(f"  {page}: {outcome}: {told}")
        print(f"{name}: {counts['repaired']} of {counts.total()} repaired, {counts['wrong']} wrong")
        total += counts
    print(f"In all: {total['repaired'] / total.total():.1%} of {total.total()} repaired, {total['wrong']} wrong")


if __name__ == "__main__":
    main()
