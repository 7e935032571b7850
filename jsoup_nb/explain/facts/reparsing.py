"""A document as its source gives it, without the edits made since."""

from typing import cast

from jsoup_nb.dom.document import Document
from jsoup_nb.dom.parsing import _build, parser_like
from jsoup_nb.parser.engine import Job


def parsed_again(job: Job, *, scripting: bool) -> Document:
    return cast(Document, parser_like(job, xml=job.xml, scripting=scripting)._run(job.source, None, _build)[0])
