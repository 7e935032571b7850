"""Real sites that render from copies of their templates, so that a benchmark may change those."""

import datetime
import io
import itertools
import logging
import random
import shutil
import sys
import warnings
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import jsoup_nb as jsoup

_MOST_PAGES = 40
urlpatterns = []


def _copied(source, folder):
    return Path(shutil.copytree(source, folder, ignore=shutil.ignore_patterns("static", "*.py", "*.pyc")))


class Site:
    """`get` gives a page's bytes, or None if it is no HTML. `reload` forgets the compiled templates."""

    def crawl(self, start):
        """One page of each kind: addresses that differ only in their numbers count as one."""
        self.pages, queue, seen = [], [start], {start}
        while queue and len(self.pages) < _MOST_PAGES:
            if (page := self.get(address := queue.pop(0))) is None:
                continue
            self.pages.append(address)
            for link in jsoup.parse(page, base_uri=f"http://testserver{address}").select("a[href]"):
                url = urlsplit(link.abs_url("href"))
                query = f"?{url.query}" if url.query.startswith("id=") else ""
                kind = "".join(char for char in url.path if not char.isdigit())
                if url.netloc == "testserver" and url.path.startswith(self.under) and kind not in seen:
                    seen.add(kind)
                    queue += [url.path + query] * ("logout" not in kind)

    def render(self, pages):
        return [self.get(address) for address in pages]


def start_django(folder):
    """Django's admin, Wagtail and Oscar in one project. Returns the folder of each app's templates."""
    import django
    import oscar
    import oscar.defaults
    from django.conf import settings

    wagtail = "contrib.redirects documents images search snippets users sites admin"
    apps = [
        *oscar.INSTALLED_APPS,
        *(f"wagtail.{name}" for name in wagtail.split()),
        "wagtail",
        "taggit",
        "django.forms",
    ]
    processors = """django.template.context_processors.request django.contrib.auth.context_processors.auth
        django.contrib.messages.context_processors.messages oscar.apps.search.context_processors.search_form
        oscar.apps.checkout.context_processors.checkout oscar.core.context_processors.metadata"""
    middleware = """django.contrib.sessions.middleware.SessionMiddleware django.middleware.csrf.CsrfViewMiddleware
        django.contrib.auth.middleware.AuthenticationMiddleware django.contrib.messages.middleware.MessageMiddleware
        oscar.apps.basket.middleware.BasketMiddleware"""
    folders = []
    settings.configure(
        **{name: value for name, value in vars(oscar.defaults).items() if name.isupper()},
        ALLOWED_HOSTS=["*"],
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        FORM_RENDERER="django.forms.renderers.TemplatesSetting",
        HAYSTACK_CONNECTIONS={"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}},
        INSTALLED_APPS=apps,
        MEDIA_ROOT=folder / "media",
        MIDDLEWARE=middleware.split(),
        ROOT_URLCONF=__name__,
        SECRET_KEY="-",
        SITE_ID=1,
        STATIC_URL="/static/",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": folders,
                "OPTIONS": {"context_processors": processors.split()},
            }
        ],
        WAGTAIL_SITE_NAME="Tea",
        WAGTAILADMIN_BASE_URL="http://testserver",
    )
    django.setup()
    from django.apps import apps as installed

    for app in installed.get_app_configs():
        if (Path(app.path) / "templates").is_dir():
            folders.append(_copied(Path(app.path) / "templates", folder / app.name))

    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.urls import include, path

    call_command("migrate", verbosity=0)
    User.objects.create_superuser("ann", "ann@example.com", "-")
    urlpatterns[:] = [
        path("django/", admin.site.urls),
        path("wagtail/", include("wagtail.admin.urls")),
        path("shop/", include(installed.get_app_config("oscar").urls[0])),
    ]
    # What a page has of the time and of chance must be the same at each request.
    now = datetime.datetime.now(datetime.UTC)
    mock.patch("django.utils.timezone.now", return_value=now).start()
    mock.patch("django.middleware.csrf._get_new_csrf_string", return_value="a" * 32).start()
    return folders


class DjangoSite(Site):
    def __init__(self, folders, start, under):
        from django.contrib.auth.models import User
        from django.test import Client

        self.folders, self.under, self._client = folders, under, Client(raise_request_exception=False)
        self._client.force_login(User.objects.get())
        self.crawl(start)

    def get(self, address):
        from django.db import transaction

        random.seed(0)
        numbers = itertools.count()
        with mock.patch("os.urandom", lambda size: next(numbers).to_bytes(size, "little")), transaction.atomic():
            response = self._client.get(address)
            transaction.set_rollback(True)  # Wagtail numbers each visit to its editor
        return response.content if response.status_code == 200 and "html" in response["content-type"] else None

    def reload(self):
        from django.template.autoreload import reset_loaders

        reset_loaders()


class FlaskAdmin(Site):
    under = "/admin/"

    def __init__(self, folder):
        import flask
        import flask_admin
        import jinja2
        import wtforms
        from flask_admin.contrib.fileadmin import FileAdmin
        from flask_admin.model import BaseModelView

        class Tea(wtforms.Form):
            name = wtforms.StringField(description="As on the tin")
            kind = wtforms.SelectField(choices=["green", "black"])
            is_sold = wtforms.BooleanField()

        rows = [mock.Mock(spec=[], id=number, kind="green", is_sold=True) for number in range(20)]
        for row in rows:
            row.name = f"Tea {row.id}"

        class Teas(BaseModelView):
            can_view_details = can_export = can_set_page_size = True

            def get_pk_value(self, model):
                return model.id

            def scaffold_list_columns(self):
                return ["name", "kind", "is_sold"]

            def scaffold_sortable_columns(self):
                return {"name": "name"}

            def scaffold_form(self):
                return Tea

            def get_list(self, *arguments, **options):
                return 200, rows

            def get_one(self, id):
                return rows[int(id)]

        self.folders = [_copied(Path(flask_admin.__file__).parent / "templates/bootstrap4", folder / "flask_admin")]
        self._app = app = flask.Flask(__name__)
        app.secret_key, app.jinja_loader = "-", jinja2.FileSystemLoader(self.folders)
        admin = flask_admin.Admin(app)
        admin.add_view(Teas(Tea))
        (folder / "files/old").mkdir(parents=True)
        (folder / "files/menu.txt").write_text("Tea")
        admin.add_view(FileAdmin(folder / "files", name="Files"))
        self.crawl("/admin/")

    def get(self, address):
        response = self._app.test_client().get(address, base_url="http://testserver")
        return response.data if response.status_code == 200 and response.mimetype == "text/html" else None

    def reload(self):
        self._app.jinja_env.cache.clear()


class Sphinx(Site):
    """Each rendering is a whole build, of a manual of three standard modules."""

    def __init__(self, folder):
        import sphinx

        self.folders = [_copied(Path(sphinx.__file__).parent / "themes/basic", folder / "sphinx")]
        self._source, self._built = folder / "manual", folder / "built"
        self._source.mkdir()
        modules = ["colorsys", "heapq", "shlex"]
        (self._source / "conf.py").write_text(
            f"extensions=['sphinx.ext.autodoc']\nhtml_theme = 'basic'\ntemplates_path = [{str(self.folders[0])!r}]"
        )
        (self._source / "index.rst").write_text("Manual\n======\n\n.. toctree::\n\n   " + "\n   ".join(modules))
        for name in modules:
            (self._source / f"{name}.rst").write_text(f"{name}\n========\n\n.. automodule:: {name}\n   :members:\n")
        self.reload()
        self.render([])
        self.pages = sorted(path.name for path in self._built.glob("*.html"))

    def render(self, pages):
        self._app.build(force_all=True)
        return [(self._built / name).read_bytes() for name in pages]

    def reload(self):
        from sphinx.application import Sphinx

        if hasattr(self, "_app"):
            self._app.builder.templates.environment.cache.clear()
        else:
            places = self._source, self._source, self._built, self._built / ".trees"
            self._app = Sphinx(*places, "html", status=None, warning=io.StringIO())


def sites(folder):
    """Only those that the command line names, if it names any."""
    logging.disable()
    warnings.simplefilter("ignore")
    named = [each for each in sys.argv[1:] if not each.startswith("-")]
    if not named or {"django", "wagtail", "oscar"} & set(named):
        folders = start_django(folder)
    makers = {
        "django": lambda: DjangoSite(folders, "/django/", "/django/auth/"),
        "wagtail": lambda: DjangoSite(folders, "/wagtail/pages/1/", "/wagtail/"),
        "oscar": lambda: DjangoSite(folders, "/shop/catalogue/", "/shop/"),
        "flask-admin": lambda: FlaskAdmin(folder),
        "sphinx": lambda: Sphinx(folder),
    }
    for name in named or makers:
        yield name, makers[name]()
