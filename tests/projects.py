"""Small projects on disk, and messages, for the tests of `check` and `survey`."""

from email.message import EmailMessage
from pathlib import Path

HEAD = "<!doctype html>\n<title>Tea</title>\n"
CLEAN = HEAD + "<p>Café</p>\n"
BROKEN = HEAD + "<p>Café</span></p>\n"
TWO_KINDS = BROKEN + "<b id=a>x</b><i id=a>y</i>\n"
SURPLUS, DUPLICATE = "surplus-end-tag", "duplicate-id"


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def email_of(html, **how):
    message = EmailMessage()
    message["From"], message["Subject"] = "shop@example.org", "Tea"
    message.set_content("Plain words")
    message.add_alternative(html, subtype="html", **{"cte": "quoted-printable"} | how)
    message.add_attachment("<p>Attached", subtype="html", filename="other.html")
    return bytes(message)
