"""The real XML tokenizer and tree builder, reporting each rule and each change."""

from jsoup_nb.parser.tokens import Token
from jsoup_nb.parser.xml.builder import OpenXmlElement, XmlRule, XmlTreeBuilder
from jsoup_nb.parser.xml.codes import TreeError, XmlErrorLog
from jsoup_nb.parser.xml.machine import XmlTokenizer
from jsoup_nb.parser.xml.rules import rule_for
from jsoup_nb.parser.xml.states.data import data
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.catalogue import NO_MODE, XML_RULE_NUMBERS
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.recorder import Recorder
from jsoup_nb.tracing.traced_tokenizer import TracedErrors, TracedTokenizer
from jsoup_nb.tracing.traced_tree import TracedSink


class TracedXmlErrors(TracedErrors, XmlErrorLog):
    pass


class TracedXmlTokenizer(TracedTokenizer, XmlTokenizer):
    pass


class TracedXmlBuilder(XmlTreeBuilder):
    def __init__(self, recorder: Recorder, sink: TracedSink) -> None:
        tokenizer = TracedXmlTokenizer(recorder, data, TracedXmlErrors)
        super().__init__(tokenizer, sink, rule_for, recorder.log.job.limits.depth)
        self._recorder = recorder
        recorder.mode = NO_MODE

    def run(self, rule: XmlRule, subject: object) -> None:
        self._recorder.enter_rule(XML_RULE_NUMBERS[rule], subject if isinstance(subject, Token) else None)
        super().run(rule, subject)
        self._recorder.leave_rule()

    def ignore(self, code: TreeError, **details: str) -> None:
        super().ignore(code, **details)
        self._recorder.change(ChangeKind.IGNORE)

    def push(self, element: OpenXmlElement) -> None:
        self._recorder.change(ChangeKind.PUSH, element.node._number)
        super().push(element)

    def pop(self) -> None:
        self._recorder.change(ChangeKind.POP, self.open[-1].node._number)
        super().pop()

    def bind(self, prefix: str, namespace: str) -> None:
        texts = (self._recorder.log.add_text(excerpt(text, 80)) if text else NONE for text in (prefix, namespace))
        self._recorder.change(ChangeKind.BIND, *texts)
        super().bind(prefix, namespace)
