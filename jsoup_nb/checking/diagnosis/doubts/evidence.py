"""What the source says against a fix, before it is made."""

import re
from bisect import bisect_left
from collections.abc import Callable
from enum import Enum
from functools import cached_property

from jsoup_nb.checking.diagnosis.declining import unread_language
from jsoup_nb.checking.diagnosis.doubts import pairs, spelling
from jsoup_nb.checking.diagnosis.doubts.spans import Around, Extent
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.templates.outline import FRONT_MATTER
from jsoup_nb.checking.templates.template import BlockKind, Code
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END
from jsoup_nb.names import names


class Doubt(Enum):
    """Why a fix is a guess."""

    NOT_UNDERSTOOD = "The file has code that was not understood."
    REWRITTEN = "Markdown or template code may change this markup before a browser gets it."
    OTHER_REPAIR = "Another repair may be meant."
    OTHER_MISTAKE = "Another mistake may be bound up with this one."
    CODE = "Code may write a part of this markup."
    EDGE = "Another file may have the matching tag."
    CHANGES_PAGE = "It changes the page's words, links, comments or scripts."


# For each kind of mistake that can have just one good repair, how to tell that it has. The answer is the part of
# the source that this depends on, or None. The fixes of all other kinds are guesses.
_ONLY_REPAIR: dict[str, Callable[[WrittenPage, Mistake, WrittenNode], Extent | None]] = {
    "misnested-tags": pairs.swapped,
    "misplaced-table-part": pairs.unopened,
    "missing-end-tag": pairs.unclosed,
    "mistyped-tag": pairs.mistyped,
    "self-closed-element": pairs.self_closed,
    "surplus-end-tag": pairs.surplus,
    "bare-less-than": spelling.less_than,
    "broken-reference": spelling.reference,
    "duplicate-attribute": spelling.repeated_attribute,
    **dict.fromkeys(
        (
            "curly-quotes",
            "invisible-character",
            "malformed-tag",
            "unclosed-quote",
            "unfinished-tag",
            "unopened-quote",
        ),
        spelling.punctuation,
    ),
}
# Blocks, other than branches and loops, whose content reaches the browser as it is written. "go" is any of Go's.
_PASS_CONTENT_ON = names("autoescape block cache go inline macro spaceless with")
_OPENER = re.compile(r"\{[{%]|\{#\s|<%|<\?(?!xml)")
_DELIMITER = re.compile(rf"{_OPENER.pattern}|[%#}}]\}}|[?%]>")
# Code in any language, known to us or not
_LIKE_CODE = re.compile(r"[{}]|\[%|\$[a-zA-Z_(]|(?<!\w)[@#][a-z]+ ?\(|^[\t ]*[@#%] ?[a-z]", re.MULTILINE)
# A variable or a translated phrase, with no call in it and nothing that marks it as markup
_PLAIN_VALUE = re.compile(
    r"""(?!.*\b(?:safe|safeHTML|raw|html_safe|yield|super)\b)
    (?: \{\{[-~]?\s*[\w.$]+ (?:\s*\|\s*\w+(?::[^{}<>|]*)?)* \s*[-~]?\}\} | <%=\s*@?\w+\.[\w.]+\s*-?%>
      | \{%\s*trans(?:late)?\s+(?:"[^"<>]*"|'[^'<>]*')\s*%\} )""",
    re.VERBOSE,
)
_SCRIPT_WRITES = re.compile(r"\.write(?:ln)?\s*\(")
_COMMENT_ACTS = re.compile(r"<!(?:--)?\s*[#\[]|.[^<]*</?[a-zA-Z]")  # an include, a condition, or tags put aside


class FixEvidence:
    def __init__(self, page: WrittenPage, errors: list[Mistake], file_name: str) -> None:
        self._page, self._errors, self._file_name = page, errors, file_name

    def doubt_about(self, mistake: Mistake) -> Doubt | None:
        """All but `CHANGES_PAGE`, which shows only once the fix is made."""
        page, node = self._page, self._page.node_at(mistake.cause.start)
        only_repair = _ONLY_REPAIR.get(mistake.code)
        if node is None or only_repair is None:
            return Doubt.OTHER_REPAIR
        if not self._is_understood:
            return Doubt.NOT_UNDERSTOOD
        if self._may_be_rewritten(node):
            return Doubt.REWRITTEN
        span = only_repair(page, mistake, node)
        if span is None or mistake.has_rival:
            return Doubt.OTHER_REPAIR
        if span.is_open:
            return Doubt.EDGE
        if self._has_other_mistake(span, node):
            return Doubt.OTHER_MISTAKE
        return Doubt.CODE if self._has_code(span) else None

    @cached_property
    def _is_understood(self) -> bool:
        """A delimiter that the template's reader has left has no partner, or is of another language."""
        page = self._page
        if not page.template.is_matched or FRONT_MATTER.match(page.text):
            return False
        for found in (_DELIMITER if page.is_template else _OPENER).finditer(page.text):
            node = page.node_at(found.start())
            if node and node.kind != "comment" and not _is_script(node):
                if _OPENER.match(found[0]) or (node.kind == "text" and not _is_json(page, node, found[0])):
                    return False
            elif found[0].startswith("<?") and node and node.start == found.start():
                return False
        return not unread_language(self._file_name, page.source)

    def _may_be_rewritten(self, node: WrittenNode) -> bool:
        """A filter may escape its content, a translation is looked up by it, and a component is no element."""
        page = self._page
        blocks = (branch.block for branch in node.branch.lineage(100))
        written = (page.written_name(tag) for tag in (node, node.partner) if tag and tag.name)
        return (
            page.template.language.is_prose
            or (page.template.language.dialect == "handlebars" and node.self_closed)  # it may be for Ember
            or any(name[1:] != name[1:].upper() and name[0].isupper() for name in written)
            or any(
                block
                and block.kind not in (BlockKind.CHOICE, BlockKind.LOOP)
                and block.name not in _PASS_CONTENT_ON
                for block in blocks
            )
        )

    @cached_property
    def _error_starts(self) -> list[int]:
        return sorted(mistake.cause.start for mistake in self._errors)

    @cached_property
    def _lone_tags(self) -> set[tuple[str, str]]:
        return {
            (tag.kind, tag.name)
            for tag in self._page.nodes
            if tag.wants_partner and not tag.partner and (tag.kind == "end" or tag.name not in MAY_OMIT_END)
        }

    def _has_other_mistake(self, span: Extent, node: WrittenNode) -> bool:
        """One in the span, or a tag anywhere that lacks just such a partner as the fix would use up."""
        starts = self._error_starts
        if bisect_left(starts, span.end) - bisect_left(starts, span.start) > 1:
            return True
        tags = [tag for tag in (node, node.partner) if tag and span.around is not Around.CHARACTERS]
        return any(("end" if tag.kind == "start" else "start", tag.name) in self._lone_tags for tag in tags)

    def _has_code(self, span: Extent) -> bool:
        page = self._page
        if span.around is Around.CHARACTERS:
            # Code before some text may have begun a script, or may collect the text for one.
            node = page.node_at(span.start)
            parent = node.parent if node and node.kind == "text" else None
            codes = page.template.codes_in(parent.end, span.start) if parent else []
            if any(self._may_write_tags(code, span._replace(around=Around.PAIR)) for code in codes):
                return True
            return page.has_code(span.start, span.end) or bool(_LIKE_CODE.search(page.text, span.start, span.end))
        return (
            page.template.branch_at(span.start) is not page.template.branch_at(span.end - 1)
            or any(self._may_write_tags(code, span) for code in page.template.codes_in(span.start, span.end))
            or any(map(self._may_stand_for_tags, page.nodes_between(span.start, span.end)))
        )

    def _may_write_tags(self, code: Code, span: Extent) -> bool:
        page, node = self._page, self._page.node_at(code.start)
        if code.unpaired or code.jumps:
            return True
        if node and node.kind == "start" and code.end < node.end:
            return False  # it writes attributes
        if code.prints:
            return span.around is not Around.PAIR or not _PLAIN_VALUE.fullmatch(page.source, code.start, code.end)
        return page.template.language.statements_print

    def _may_stand_for_tags(self, node: WrittenNode) -> bool:
        text = self._page.text
        if node.kind == "comment":
            return bool(_COMMENT_ACTS.match(text, node.start, node.end))
        if node.kind == "text":
            return bool((_SCRIPT_WRITES if _is_script(node) else _LIKE_CODE).search(text, node.start, node.end))
        is_split = node.partner is not None and node.partner.branch is not node.branch
        return is_split or node.may_pair_unseen or node.last_twin is not None or node.hides_tags_until > 0


def _is_json(page: WrittenPage, text: WrittenNode, closer: str) -> bool:
    """In an example of code, two braces may end two objects."""
    return closer == "}}" and page.text.count("{", text.start, text.end) == page.text.count(
        "}", text.start, text.end
    )


def _is_script(node: WrittenNode) -> bool:
    return node.kind == "text" and node.parent is not None and node.parent.name in ("script", "style")
