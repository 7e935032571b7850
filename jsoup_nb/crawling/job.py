"""One request's way through the crawl: hooks, download, fields and pipelines."""

import random
from threading import Event

from jsoup_nb.crawling.downloading.http import HttpDownloader
from jsoup_nb.crawling.downloading.pauses import Paused
from jsoup_nb.crawling.downloading.protocol import status_error
from jsoup_nb.crawling.errors import FieldError, SchedulerError, Skipped
from jsoup_nb.crawling.pages.page import Match, Page, charset_of_url, item_of
from jsoup_nb.crawling.pages.scope import FieldScope, PageBody
from jsoup_nb.crawling.pipelines import name_of
from jsoup_nb.crawling.recorder import CrawlRecorder, Outcome, failure_of
from jsoup_nb.crawling.request import Request, is_http, key_of, origin_of
from jsoup_nb.crawling.results import Stage, Visit
from jsoup_nb.crawling.scheduling.protocol import Task, another_try, first_key
from jsoup_nb.crawling.settings import CrawlSettings
from jsoup_nb.exceptions import InputTypeError
from jsoup_nb.net.errors import FetchError, HttpStatusError
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.response import Response


class PageJob:
    """`fetch` changes nothing outside, so it can be given up and done again. `deliver` runs the pipelines."""

    def __init__(self, task: Task, settings: CrawlSettings, recorder: CrawlRecorder, stopping: Event) -> None:
        self._settings, self._recorder, self._stopping = settings, recorder, stopping
        self._request = Request._from_stored(task.data)
        self._request._derived = []
        self._url, self._key = self._request.url, self._request._key()  # a hook may change the request's
        self.outcome = Outcome(self._key, another_try(task))
        self._is_retry = task.key != first_key(task)
        self._match = settings.match(self._url, self._request.charset)
        self._downloader = (self._match and self._match.page.__rules__.downloader) or settings.downloader
        self._stage: Stage = "download"
        self._hook_name = ""
        self._download_number: int | None = None
        self._status: int | None = None
        self._item: Page | None = None

    def fetch(self) -> None:
        self._settings.politeness.pauses.check(self._url)
        if self._is_retry:
            self.outcome.served = self._settings.failed_requests.served(self._key)
        try:
            self._prepare()
            response = self._download()
            self._match = self._settings.match(response.url, charset_of_url(response)) or self._match
            if self._match is None:
                self._enter("field")
                patterns = ", ".join(each.text for page in self._settings.pages for each in page.__rules__.patterns)
                raise FieldError(
                    f"No page class matches {redacted_url(response.url)}. The patterns are {patterns}."
                )
            self._extract(self._match, self._revised(self._match.page, response))
        except Skipped as skip:
            if self._request.depth or skip.reason == "duplicate":
                self.outcome.skipped[skip.url] = skip.reason
            else:  # the user asked for this very URL
                preamble = "" if self._download_number is None else "It redirects, and "
                self._fail(FetchError(f"{preamble}{skip}", skip.url))
        except SchedulerError:
            raise
        except Exception as error:
            self._fail(error)

    def deliver(self) -> None:
        if (item := self._item) is None:
            return
        pipelines = (*item.__rules__.pipelines, *self._settings.pipelines)
        made = type(item).__name__
        served = self.outcome.served.get(made, [])
        if len(served) != len(pipelines):  # it is the first try, or the program has changed since
            served = [None] * len(pipelines)
        for number, pipeline in enumerate(pipelines):
            if served[number] != (name := name_of(pipeline)):
                try:
                    pipeline(item)
                    served[number] = name
                except Exception as error:
                    self.outcome.failures.append(failure_of(self._url, "pipeline", error, name, item))
        self.outcome.made, self.outcome.served = made, {made: served}
        if self._settings.keep_items or (self._settings.keep_items is None and not pipelines):
            self.outcome.kept = item

    def close(self) -> list[Task]:
        """Complete the outcome, and give the derived requests that the crawl's rules let through."""
        request, tasks = self._request, []
        derived, request._derived, request._options = request._derived or [], None, {}
        for each in derived:
            try:
                self._settings.check_derived(each, request)
                tasks.append(each._task())
            except Skipped as skip:
                self.outcome.skipped[skip.url] = skip.reason
            except SchedulerError:
                raise
            except Exception as error:  # it was changed after sub_request checked it
                self.outcome.failures.append(failure_of(self._url, "hook", error, "sub_request"))
                self.outcome.served = {}  # the pipelines must run again to make it
        if self._download_number is not None:
            self.outcome.visit = Visit(
                number=self._download_number,
                url=self._url,
                final_url=request._base,
                referrer=request.referrer,
                depth=request.depth,
                page=self._match.page.__name__ if self._match else None,
                status=self._status,
                outcome="failed" if self.outcome.failures else "item" if self.outcome.made else "skipped",
            )
        return tasks

    def record(self) -> None:
        self._recorder.add(self.outcome)
        if self.outcome.failures or self._is_retry:
            self._settings.failed_requests.save(self.outcome)

    def _prepare(self) -> None:
        request, settings = self._request, self._settings
        request.user_agent = request.user_agent or random.choice(settings.user_agents or [""]) or None
        request.proxy = request.proxy or random.choice(settings.proxies or [""]) or None
        if self._match:
            self._enter("hook", f"{self._match.page.__name__}.before_download")
            returned: object = self._match.page.before_download(request)
            if not any(returned is each for each in (None, request, *(request._derived or ()))):
                raise InputTypeError("Change the request itself; what the hook returns is not used.")
            request._settle_url()

    def _download(self) -> Response:
        request = self._request
        self._enter("download")
        origins = self._settings.origins[id(self._downloader)]
        request._options = {"on_redirect": self._before_redirect, "origins": origins}
        self._settings.politeness.wait_to_fetch(request.url, request, self._downloader, self._stopping)
        self._download_number = next(self._recorder.download_numbers)
        try:
            response = self._response()
        except HttpStatusError as error:
            pauses = self._settings.politeness.pauses
            # A POST is not repeated unasked, though its host is paused all the same.
            if (
                pauses.note_response(error.response, error.url)
                and request.method != "POST"
                and pauses.may_try_again(self._key)
            ):
                raise Paused(error.url) from None
            raise
        if response.status < 400:  # with ignore_http_errors, a refusal is a page like any other
            self._settings.politeness.pauses.note_response(response, response.url)
        if request.method == "GET" and (key := key_of(response.url)) != self._key:
            self._settings.check_host(response.url, request.url)
            if not self._settings.scheduler.claim(key, self._key):
                raise Skipped(self._url, "duplicate")
        self._renew_cookies(response)
        return response

    def _response(self) -> Response:
        response = self._downloader.download(self._request)
        if not isinstance(response, Response):
            raise InputTypeError(f"A downloader must return a Response, not {type(response).__name__}.")
        self._status, self._request._base = response.status, response.url
        if response.status >= 400 and not isinstance(self._downloader, HttpDownloader):
            raise status_error(response)
        return response

    def _renew_cookies(self, response: Response) -> None:
        """Keeps derived requests from sending a stale login. Not done if a redirect passed another origin."""
        request = self._request
        if {origin_of(url) for url in (*response.redirects, response.url)} == {origin_of(request.url)}:
            request.cookies |= {name: value for name, value in response.cookies.items() if name in request.cookies}

    def _before_redirect(self, url: str) -> None:
        """Only where a redirect ends is claimed: many pages may pass through one that sets a cookie."""
        self._settings.check_host(url, self._request.url)
        if self._request.method == "GET" and self._is_duplicate_at(url):
            raise Skipped(self._url, "duplicate")
        self._settings.politeness.wait_to_fetch(url, self._request, self._downloader, self._stopping)

    def _is_duplicate_at(self, url: str) -> bool:
        """Does another task own `url`? A skipped one does not count, or a redirect loop would skip them all."""
        scheduler = self._settings.scheduler
        if (owner := scheduler.owner_of(key_of(url))) in (None, self._key):
            return False
        scheduler.claim(f"{self._key}:gave-way", self._key)
        return scheduler.owner_of(f"{owner}:gave-way") is None

    def _revised(self, page: type[Page], response: Response) -> Response:
        self._enter("hook", f"{page.__name__}.after_download")
        revised = page.after_download(self._request, response)
        if revised is not None and not isinstance(revised, Response):
            raise InputTypeError(f"The hook returns None or a Response, not {type(revised).__name__}.")
        return revised or response

    def _extract(self, match: Match, response: Response) -> None:
        self._enter("field")
        scope = FieldScope(PageBody(response), response.url, match.params, self._request)
        try:
            self._item = item_of(match.page, scope)
        finally:
            for url in dict.fromkeys(scope.clicked):
                if is_http(url):
                    self._request.sub_request(url)
                else:
                    self.outcome.skipped[url[:200]] = "scheme"

    def _enter(self, stage: Stage, hook_name: str = "") -> None:
        self._stage, self._hook_name = stage, hook_name

    def _fail(self, error: Exception) -> None:
        if isinstance(error, HttpStatusError) and self._stage == "download":
            self._status = error.status
        self.outcome.failures.append(failure_of(self._url, self._stage, error, self._hook_name))
