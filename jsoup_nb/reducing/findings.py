"""The test that cut-down markup still has a finding."""

import re

from jsoup_nb.checking.diagnosis.findings import Finding, diagnose
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.parsing import parser_like
from jsoup_nb.exceptions import InputError
from jsoup_nb.reducing.search import Candidate

_FIRST_WORD = re.compile(r"\W{0,2}\w*")


class HasFinding:
    """The same code at the same word, and no error that the cuts themselves made.

    Without the second rule, the least markup would be broken in new ways that hide the mistake.
    """

    def __init__(self, page: Root, keep: Finding | str) -> None:
        """`page` is a parse of the markup. A Finding is looked for as it was found: in its dialect and context."""
        origin = keep._diagnosis.document if isinstance(keep, Finding) else page
        job = origin._job
        self._parser = parser_like(job, xml=origin._xml)
        self._context = job.context.key if job and job.context else None
        self._dialect = keep._diagnosis.dialect if isinstance(keep, Finding) else "auto"
        self._code = keep.code if isinstance(keep, Finding) else keep
        self._is_bytes = False
        self.text = page.source
        found = self._findings(self.text)
        if not any(each.code == self._code for each in found):
            # Only bytes can be in the wrong encoding.
            data = page._job and page._job.source.data
            self._is_bytes = True
            self.text = data.decode(errors="surrogateescape") if data else self.text
            found = self._findings(self.text)
        alike = [each for each in found if each.code == self._code]
        if not alike:
            raise InputError(f"This markup has no {self._code} finding, so there is nothing to keep.")
        kept = (
            min(alike, key=lambda each: abs(each.offset - keep.offset)) if isinstance(keep, Finding) else alike[0]
        )
        self.offset = kept.offset
        self._wanted = self._key(kept, kept.offset), _first_word(kept)
        self._errors = {self._key(each, each.offset) for each in found if each.severity == "error"}

    def __call__(self, candidate: Candidate) -> bool:
        origins = candidate.origins
        found = {
            each: self._key(each, origins[each.offset] if each.offset < len(origins) else len(self.text))
            for each in self._findings(candidate.text)
        }
        is_kept = any((key, _first_word(each)) == self._wanted for each, key in found.items())
        return is_kept and all(key in self._errors for each, key in found.items() if each.severity == "error")

    def _key(self, finding: Finding, origin: int) -> tuple[str, int | None]:
        """Bytes may be decoded as other characters than ours, so their offsets say nothing."""
        return finding.code, None if self._is_bytes else origin

    def _findings(self, text: str) -> list[Finding]:
        markup = text.encode(errors="surrogateescape") if self._is_bytes else text
        found = diagnose(markup, context=self._context, parser=self._parser, dialect=self._dialect)
        self._dialect = found.dialect  # a cut may take the delimiters that it was told by
        return list(found)


def _first_word(finding: Finding) -> str:
    word = _FIRST_WORD.match(finding._diagnosis.document.source, finding.offset, finding.source_range.end.offset)
    return word[0] if word else ""
