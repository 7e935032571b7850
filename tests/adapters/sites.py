"""The same templates under Jinja and under Django, and a Django site whose views a test gives."""

from pathlib import Path

import django
import jinja2
from django.conf import settings
from django.template import Context, Engine, Library

import jsoup_nb as jsoup

urlpatterns = []
register = Library()

if not settings.configured:
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["testserver"], SECRET_KEY="for tests")
    django.setup()


@register.inclusion_tag("card.html")
def card(name):
    return {"name": name}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def jinja_site(folder, **options):
    options = {"autoescape": True, "keep_trailing_newline": True} | options
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(folder), **options)
    return lambda name="page.html", /, **values: environment.get_template(name).render(values)


def django_site(folder, **options):
    engine = Engine(dirs=[folder], builtins=[__name__, "django.templatetags.i18n"], **options)
    return lambda name="page.html", /, **values: engine.get_template(name).render(Context(values))


def recorded(render, *arguments, **values):
    """The first rendering fills the engine's caches, and is what the recorded one must equal."""
    plain = render(*arguments, **values)
    with jsoup.record_templates() as recording:
        page = render(*arguments, **values)
    assert (page, type(page)) == (plain, type(plain))
    return recording.parse(page)


def places(document, query):
    """Each match's place and those that it came through. A star marks data."""
    found = (element.written_at for element in document.select(query))
    return [place and " ".join(map(str, (place, *place.through))) + "*" * place.is_data for place in found]


def assert_tags_are_at_their_places(document):
    for element in document.select("body *"):
        place = element.written_at
        assert place, element
        assert not place.is_data, element
        line = Path(place.path).read_text("utf-8-sig").split("\n")[place.line - 1]
        assert line[place.column - 1 :].startswith((f"<{element.tag_name}", "<{{")), (element, place)
