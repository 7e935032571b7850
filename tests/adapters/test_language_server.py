"""The real command, driven by pygls's client."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from tests.suites import ROOT

CODECS = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1)}


@asynccontextmanager
async def editor(folder, units="utf-16"):
    client, published = LanguageClient("test", "1"), asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))
    await client.start_io(sys.executable, "-m", "jsoup_nb", "server", env=os.environ | {"PYTHONPATH": str(ROOT)})
    capabilities = lsp.ClientCapabilities(general=lsp.GeneralClientCapabilities(position_encodings=[units]))
    try:
        async with asyncio.timeout(60):
            await client.initialize_async(lsp.InitializeParams(capabilities, root_uri=folder.as_uri()))

            async def opened(name, text):
                uri = (folder / name).as_uri()
                client.text_document_did_open(
                    lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "html", 1, text))
                )
                return lsp.TextDocumentIdentifier(uri), (await published.get()).diagnostics

            yield client, opened, published
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()


def offset(text, position, units):
    codec, size = CODECS[units]
    lines = text.split("\n")
    before = lines[position.line].encode(codec)[: position.character * size].decode(codec)
    return sum(len(line) + 1 for line in lines[: position.line]) + len(before)


@pytest.mark.parametrize("units", CODECS)
def test_findings_and_quick_fixes_after_emoji(tmp_path, units):
    text = "\ufeff<!DOCTYPE html><title>🍵\u2028</title>\r\n{% if a %}😀é <h2>👩‍👩‍👧</h3>{% endif %}\r\n"

    def cut(place):
        return slice(offset(text, place.start, units), offset(text, place.end, units))

    async def session():
        async with editor(tmp_path, units) as (client, opened, published):
            document, [found] = await opened("a tea é.html", text)
            assert (found.code, text[cut(found.range)]) == ("mistyped-tag", "</h3>")
            assert [text[cut(each.location.range)] for each in found.related_information] == ["<h2>"]
            asked = lsp.CodeActionParams(document, found.range, lsp.CodeActionContext([found]))
            [action] = await client.text_document_code_action_async(asked)
            [edit] = action.edit.changes[document.uri]
            fixed = text[: cut(edit.range).start] + edit.new_text + text[cut(edit.range).stop :]
            assert fixed == text.replace("h3", "h2")
            for version, typed in enumerate(["<h", "<h2", fixed], 2):
                change = lsp.TextDocumentContentChangeWholeDocument(typed)
                now = lsp.VersionedTextDocumentIdentifier(version, document.uri)
                client.text_document_did_change(lsp.DidChangeTextDocumentParams(now, [change]))
            while (last := await published.get()).version != 4:
                pass
            assert not last.diagnostics

    asyncio.run(session())


def test_the_projects_settings_hold_and_closing_clears(tmp_path):
    settings, page = tmp_path / "pyproject.toml", "<!DOCTYPE html><h2>a</h3><b id=a></b><b id=a></b>"
    settings.write_text('[tool.jsoup-nb]\nignore = ["mistyped-tag"]\nexclude = ["old/"]')

    async def session():
        async with editor(tmp_path) as (client, opened, published):
            document, [note] = await opened("a.html", page)
            assert (note.code, note.severity) == ("duplicate-id", lsp.DiagnosticSeverity.Information)
            assert not (await opened("old/a.html", page))[1]
            assert not (await opened("a.blade.php", page))[1]
            client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))
            assert not (await published.get()).diagnostics
            settings.write_text("[tool.jsoup-nb]\nignor = []")
            assert "has no key 'ignor'" in (await opened("b.html", page))[1][0].message

    asyncio.run(session())
