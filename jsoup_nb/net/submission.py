"""What a browser sends for a form (#form-submission-algorithm)."""

import re
from typing import NamedTuple

from jsoup_nb.dom import form_controls
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.forms import FormElement
from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.net import bodies
from jsoup_nb.net.address import Address
from jsoup_nb.net.bodies import Fields, RequestBody, Upload
from jsoup_nb.parser.encoding import Encoding, from_header
from jsoup_nb.strings import ascii_lower, excerpt
from jsoup_nb.urls import resolve

_LINE_END = re.compile(r"\r\n?|\n")
_NO_FILE = Upload("", b"", bodies.BINARY)

_Entries = list[tuple[str, str | bytes | Upload]]


class Submission(NamedTuple):
    method: str
    address: Address
    body: RequestBody | None
    page: Address | None


def submission_of(
    form: FormElement, data: Fields | None, files: Fields | None, submitter: Element | None, encoding: str | None
) -> Submission:
    if not isinstance(form, FormElement):
        raise InputTypeError(f"submit takes a form, as doc.expect_form(query) gives, not {type(form).__name__}.")

    def setting(name: str) -> str:
        return submitter[f"form{name}"] if submitter and f"form{name}" in submitter else form.attr(name)

    root = form.root
    location, page_encoding = (root._location(), root.encoding) if isinstance(root, Root) else ("", None)
    codec = bodies.sending_codec(encoding or _accepted(form) or page_encoding)
    entries = _entries(form, submitter, codec, data, files)
    method, enctype = ascii_lower(setting("method")), ascii_lower(setting("enctype"))
    if method == "dialog":
        raise InputError("This form only closes a dialog (method=dialog), so it sends nothing.")
    action = resolve(form.base_uri, setting("action")) if setting("action") else resolve("", location)
    if not action:
        advice = "" if location else " Its document has no URL: parse it with base_uri=."
        raise InputError(f"The form's action, '{excerpt(setting('action'), 200)}', gives no URL.{advice}")
    address = Address.of(action)
    page = Address.of(location) if resolve("", location).startswith(("http://", "https://")) else None
    if method == "post" and enctype == bodies.MULTIPART:
        return Submission("POST", address, bodies.multipart(entries, codec), page)
    if files:
        raise InputError(f"This form cannot send files: that takes method=post and enctype={bodies.MULTIPART}.")
    pairs = [(name, value.filename if isinstance(value, Upload) else value) for name, value in entries]
    if method != "post":
        return Submission("GET", address.with_query(bodies.urlencoded(pairs, codec), replace=True), None, page)
    if enctype == "text/plain":
        lines = (
            b"%b=%b\r\n" % (bodies.encoded(name, codec), bodies.encoded(value, codec)) for name, value in pairs
        )
        return Submission("POST", address, RequestBody(b"".join(lines), enctype), page)
    return Submission(
        "POST", address, RequestBody(bodies.urlencoded(pairs, codec).encode(), bodies.URLENCODED), page
    )


def _accepted(form: FormElement) -> str | None:
    if "accept-charset" not in form:
        return None
    return next(filter(None, map(from_header, re.split(r"[\s,]+", form["accept-charset"]))), "utf-8")


def _entries(
    form: FormElement, submitter: Element | None, codec: str, data: Fields | None, files: Fields | None
) -> _Entries:
    """The form's own, with the caller's values in the place of those of the same name, and new ones last."""
    inputs = {(form_controls.type_of(each), each.attr("name")) for each in form.elements if each._name == "input"}
    data = [
        (name, _as_ticked(form, name, value) if isinstance(value, bool) and ("checkbox", name) in inputs else value)
        for name, value in bodies.entries_of(data, "data")
    ]
    given: dict[str, _Entries] = {name: [] for name, _ in data}
    for name, value in (*bodies.pairs_of(data, "data"), *bodies.uploads_of(files)):
        given.setdefault(name, []).append((name, value))
    replaced = set(given)
    entries: _Entries = []
    for name, text in form.form_data(submitter):
        if name in replaced:
            entries += given.pop(name, [])
        elif ("hidden", name) in inputs and ascii_lower(name) == "_charset_":
            entries.append((name, _standard_name(codec)))
        else:
            entries.append((name, _NO_FILE if ("file", name) in inputs and not text else text))
    entries += [entry for added in given.values() for entry in added]
    return [(_crlf(name), _crlf(value) if isinstance(value, str) else value) for name, value in entries]


def _as_ticked(form: FormElement, name: str, is_ticked: bool) -> list[str]:
    """Some forms pair a checkbox with a hidden field of its name, which is sent either way."""
    sent = ("hidden", "checkbox") if is_ticked else ("hidden",)
    named = (each for each in form.elements if each._name == "input" and each.attr("name") == name)
    return [form_controls.sanitised_value(each) for each in named if form_controls.type_of(each) in sent]


def _crlf(text: str) -> str:
    return _LINE_END.sub("\r\n", text)


def _standard_name(codec: str) -> str:
    name = Encoding(codec, "", certain=True).name
    is_capitals = name.startswith(("utf", "iso", "euc", "koi", "gbk", "ibm"))
    return name.upper() if is_capitals else {"big5": "Big5", "shift_jis": "Shift_JIS"}.get(name, name)
