"""What shows only when templates are put together: mistakes between files, and halves that pair up."""

import os
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from jsoup_nb.checking.diagnosis.declining import unread_template
from jsoup_nb.checking.diagnosis.findings import Diagnosis, Finding, diagnose_file
from jsoup_nb.checking.includes.composing import Composed, Mapper, composed, one_by_one
from jsoup_nb.checking.includes.screening import fit_together
from jsoup_nb.checking.projects.choosing import UNPAIRED, landmark, wanted_in_templates
from jsoup_nb.checking.projects.settings import FileSettings, Landmark, SettingsFinder
from jsoup_nb.checking.projects.summaries import FindingSummary, summarised
from jsoup_nb.checking.templates.dialects import language_named, language_of_file
from jsoup_nb.checking.templates.languages.jinja import LANGUAGE as JINJA
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.origins import Origin
from jsoup_nb.positions import Source

_WORD = re.compile(r"\w+")

Half = tuple[str, Landmark]  # a tag, by the absolute path of its file


class Joining(NamedTuple):
    """One composed template to diagnose, perhaps in another process."""

    composed: Composed
    finder: SettingsFinder

    def source(self) -> Any:
        """What the parser takes in place of markup, so that the origins stay with it."""
        source = Source(self.composed.text)
        source.origins = self.composed.origins
        return source


class Joined(NamedTuple):
    added: dict[Hashable, FindingSummary]  # by what the mistake is, whichever template led to it
    paired: set[Half]
    unpaired: set[Half]


def joinings(
    files: Mapping[str, FileSettings],
    folders: Iterable[object],
    finder: SettingsFinder,
    mapped: Mapper = one_by_one,
) -> list[Joining]:
    """The composed templates that need a diagnosis.

    `files` are those being checked, and no other is read. `folders` may also hold what are not folders.
    """
    paths = [
        path
        for path, settings in files.items()
        if (language_named(settings.dialect) or language_of_file(path) or JINJA).dialect == "jinja"
        and os.path.isfile(path)
        and not unread_template(path)
    ]
    named = [os.fspath(each) for each in folders if isinstance(each, str | os.PathLike)]
    wholes = composed(paths, named, mapped)
    fits = mapped(fit_together, [each.stretches for each in wholes], lambda text: len(text.masked))
    return [Joining(each, finder) for each, is_fitting in zip(wholes, fits, strict=True) if not is_fitting]


def join(joining: Joining) -> Joined:
    try:
        diagnosis = diagnose_file(joining.source(), joining.composed.path, "jinja")
        wanted = [each for each in wanted_in_templates(diagnosis, joining.finder) if each.severity == "error"]
        paired = _paired(diagnosis)
        added = {_identity(each): summarised(each) for each in wanted if _is_news(each, joining.composed, paired)}
    except JsoupError:  # past a limit, or a fault in one file, which checking that file reports
        return Joined({}, set(), set())
    unpaired = {_half(each._origin) for each in diagnosis if each.code in UNPAIRED and each._origin}
    return Joined(added, paired, unpaired if joining.composed.is_complete else set())


class Followed:
    """What all the composed templates say of each file."""

    def __init__(self, results: Iterable[tuple[Joining, Joined]]) -> None:
        nearest: dict[Hashable, tuple[FindingSummary, Joining]] = {}
        paired, unpaired = set[Half](), set[Half]()
        for joining, joined in results:
            paired |= joined.paired
            unpaired |= joined.unpaired
            for identity, finding in joined.added.items():
                if identity not in nearest or _distance(finding) < _distance(nearest[identity][0]):
                    nearest[identity] = finding, joining
        self._added: dict[str, list[tuple[FindingSummary, Joining]]] = {}
        self._paired: dict[str, set[Landmark]] = {}
        for finding, joining in nearest.values():
            self._added.setdefault(os.path.abspath(finding.name), []).append((finding, joining))
        for path, tag in paired - unpaired:
            self._paired.setdefault(path, set()).add(tag)

    def added_to(self, path: str) -> list[tuple[FindingSummary, Joining]]:
        return [(replace(each, name=path), joining) for each, joining in self._added.get(os.path.abspath(path), ())]

    def settings_for(self, path: str, settings: FileSettings) -> FileSettings:
        return replace(settings, paired=frozenset(self._paired.get(os.path.abspath(path), ())))


def _distance(finding: FindingSummary) -> int:
    return len(finding.written_at.through) if finding.written_at else 0


def _half(origin: Origin) -> Half:
    return os.path.abspath(origin.span.file.path), landmark(origin.span.file.stream, origin.span.start)


def _origins(finding: Finding) -> list[Origin]:
    """Of its cause, and then of its other places."""
    origins, mistake = finding._source.origins, finding._mistake
    return [at for label in (mistake.cause, *mistake.labels) if origins and (at := origins.at(label.start))]


def _identity(finding: Finding) -> Hashable:
    places = _origins(finding)[: 1 if finding.code in UNPAIRED else 2]
    return finding.code, *((os.path.abspath(each.span.file.path), each.span.start) for each in places)


def _paired(diagnosis: Diagnosis) -> set[Half]:
    """The tags whose partner is in another file or another macro, unless one of that name is left over."""
    page, origins = diagnosis._page, diagnosis._page.job.source.origins
    assert origins
    odd = (page.node_at(each._mistake.cause.start) for each in diagnosis if each.code in UNPAIRED)
    doubtful = {tag.name for tag in odd if tag}
    pairs = (
        (origins.at(tag.start), origins.at(tag.partner.start))
        for tag in page.nodes
        if tag.partner and tag.partner.name == tag.name and tag.name not in doubtful
    )
    return {_half(one) for one, other in pairs if one and other and not one.is_beside(other)}


def _is_news(finding: Finding, composed: Composed, paired: set[Half]) -> bool:
    """Is it certain, and does no file show it alone?"""
    cause, *others = _origins(finding)
    alone = finding._diagnosis._of_template
    if finding.code in UNPAIRED:
        # Which tag is the odd one is a guess, so another file's odd tag may be this same mistake.
        files = {origin.span.file for origin in composed.origins.origins if origin}
        odd = (
            Origin(cause.span._replace(file=file, start=each._mistake.cause.start), True, ())
            for file in files
            for each in alone(file).errors
            if each.code in UNPAIRED or file is cause.span.file
        )
        if not composed.is_complete or any(_half(each) not in paired for each in odd):
            return False
    elif all(cause.is_beside(other) for other in others):
        return False
    if any(each._mistake.cause.start == cause.span.start for each in alone(cause.span.file).errors):
        return False
    # A variable that an include or a call sets may rule the branch out.
    template, mistake = finding._diagnosis._page.template, finding._mistake
    branches = (
        each
        for label in (mistake.cause, *mistake.labels[:1])
        for each in template.branch_at(label.start).lineage(50)
    )
    arms = (
        arm for branch in branches if branch.block and branch.loop is not branch for arm in branch.block.branches
    )
    return not any(composed.given.intersection(_WORD.findall(arm.condition)) for arm in arms)
