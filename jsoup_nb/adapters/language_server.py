"""`jsoup-nb server`: findings as diagnostics, and their fixes as quick fixes."""

import asyncio
import os
import warnings
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from jsoup_nb.checking.diagnosis.declining import UnreadLanguageError
from jsoup_nb.checking.diagnosis.findings import Finding, diagnose_file
from jsoup_nb.checking.projects.choosing import wanted_findings
from jsoup_nb.checking.projects.files import is_excluded
from jsoup_nb.checking.projects.settings import SettingsFinder
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import JsoupError, in_shell
from jsoup_nb.parser.reading import XML_ENDINGS
from jsoup_nb.positions import Position, SourceRange
from jsoup_nb.version import __version__

_NAME = "jsoup-nb"
_PAUSE = 0.15  # seconds without typing before a file is read
_MOST_FIXES = 10  # each is checked by a diagnosis of its own
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "note": lsp.DiagnosticSeverity.Information}

# Whole texts are sent, since pygls applies a change to lines that also end at form feeds and U+2028.
server = LanguageServer(_NAME, __version__, lsp.TextDocumentSyncKind.Full)


class _Checked(NamedTuple):
    """One state of an open file. `problem` says why it could not be read."""

    uri: str
    text: str
    findings: list[Finding]
    problem: str = ""

    def range(self, place: SourceRange) -> lsp.Range:
        return lsp.Range(self._position(place.start), self._position(place.end))

    def _position(self, at: Position) -> lsp.Position:
        """The editor counts in the units that were agreed, mostly UTF-16's, and counts a byte order mark."""
        mark = self.text.startswith("\ufeff")
        before = self.text[at.offset + mark - at.column + 1 if at.line > 1 else 0 : at.offset + mark]
        return lsp.Position(at.line - 1, server.workspace.position_codec.client_num_units(before))

    def diagnostic(self, finding: Finding) -> lsp.Diagnostic:
        related = [
            lsp.DiagnosticRelatedInformation(
                lsp.Location(self.uri, self.range(finding._source.range(label.start, label.end))), label.text
            )
            for label in finding._mistake.labels
        ]
        return lsp.Diagnostic(
            self.range(finding.source_range),
            "\n".join([finding.message, finding.effect, in_shell(finding.advice)]),
            severity=_SEVERITIES[finding.severity],
            code=finding.code,
            source=_NAME,
            related_information=related,
        )

    def diagnostics(self) -> list[lsp.Diagnostic]:
        if self.problem:
            top = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))
            return [lsp.Diagnostic(top, self.problem, severity=lsp.DiagnosticSeverity.Warning, source=_NAME)]
        return list(map(self.diagnostic, self.findings))

    def quick_fixes(self, first_line: int, last_line: int) -> list[lsp.CodeAction]:
        near = [
            each for each in self.findings if each.line - 1 <= last_line and each.source_range.end.line > first_line
        ]
        return [
            lsp.CodeAction(
                in_shell(fix.description) + ("" if fix.is_safe else " (a guess)"),
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[self.diagnostic(finding)],
                is_preferred=fix.is_safe,
                edit=lsp.WorkspaceEdit(
                    {self.uri: [lsp.TextEdit(self.range(edit.source_range), edit.text) for edit in fix.edits]}
                ),
            )
            for finding in near[:_MOST_FIXES]
            if (fix := finding.fix)
        ]


_latest: dict[str, _Checked] = {}
_one_at_a_time = asyncio.Lock()  # so that typing in a large file does not pile up diagnoses


def _check(uri: str, text: str, folder: str) -> _Checked:
    """Settings are read each time, so a change to them needs no restart."""
    path = (to_fs_path(uri) if uri.startswith("file:") else None) or os.path.join(folder, "untitled.html")
    try:
        finder = SettingsFinder()
        if is_excluded(path, finder):
            return _Checked(uri, text, [])
        settings = finder.for_file(path)
        parser = Parser.xml() if path.lower().endswith(XML_ENDINGS) and settings.dialect == "auto" else None
        with warnings.catch_warnings(action="ignore"):
            diagnosis = diagnose_file(text, path, settings.dialect, parser=parser)
        return _Checked(uri, text, wanted_findings(diagnosis, settings))
    except UnreadLanguageError:
        return _Checked(uri, text, [])
    except JsoupError as error:
        return _Checked(uri, text, [], in_shell(error))


def _text_of(uri: str) -> str | None:
    is_open = server.workspace.get_text_document(uri).version is not None
    return server.workspace.get_text_document(uri).source if is_open else None


async def _publish(uri: str, pause: float = 0) -> None:
    text = _text_of(uri)
    await asyncio.sleep(pause)
    async with _one_at_a_time:
        if text is None or text is not _text_of(uri):
            return
        checked = await asyncio.to_thread(_check, uri, text, server.workspace.root_path or "")
    if text is _text_of(uri):
        _latest[uri], version = checked, server.workspace.get_text_document(uri).version
        server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, checked.diagnostics(), version))


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
async def _opened(params: lsp.DidOpenTextDocumentParams | lsp.DidSaveTextDocumentParams) -> None:
    await _publish(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
async def _changed(params: lsp.DidChangeTextDocumentParams) -> None:
    await _publish(params.text_document.uri, _PAUSE)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    _latest.pop(params.text_document.uri, None)
    server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
async def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri = params.text_document.uri
    if uri not in _latest or _latest[uri].text is not _text_of(uri):
        await _publish(uri)
    async with _one_at_a_time:
        if not (checked := _latest.get(uri)) or checked.text is not _text_of(uri):
            return []
        return await asyncio.to_thread(checked.quick_fixes, params.range.start.line, params.range.end.line)
