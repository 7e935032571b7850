"""Shows why this markup became this tree: a browser-exact HTML parser that can be watched in a notebook."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from jsoup_nb import views as _views  # noqa: F401 - importing it says where the reprs are
from jsoup_nb.css.errors import SelectorError
from jsoup_nb.dom.attributes import Attributes
from jsoup_nb.dom.document import Document, Fragment
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.forms import FormElement
from jsoup_nb.dom.leaves import (
    CDataNode,
    Comment,
    DataNode,
    DocumentType,
    ProcessingInstruction,
    TextNode,
    XmlDeclaration,
)
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser, parse, parse_fragment, parse_xml, tokenize
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.dom.tag import Tag
from jsoup_nb.dom.traversal import FilterResult
from jsoup_nb.exceptions import JsoupError, LimitError, NoMatchError
from jsoup_nb.limits import Limits
from jsoup_nb.net.errors import (
    BodyTooLargeError,
    FetchError,
    FetchTimeoutError,
    HttpStatusError,
    UnsupportedMimeTypeError,
)
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.parser.tokens import (
    CDataToken,
    Characters,
    CommentToken,
    Doctype,
    EndOfFile,
    EndTag,
    ProcessingInstructionToken,
    StartTag,
    Token,
)
from jsoup_nb.positions import Position, SourceRange
from jsoup_nb.version import __version__ as __version__

if _TYPE_CHECKING:
    from jsoup_nb.adapters.assertions import assert_no_errors
    from jsoup_nb.adapters.recording.recording import Recording, record_templates
    from jsoup_nb.checking.as_written import as_written
    from jsoup_nb.checking.diagnosis.findings import Diagnosis, Edit, Finding, Fix, diagnose
    from jsoup_nb.checking.projects.surveys import Survey, SurveyGroup, SurveyPlace, survey
    from jsoup_nb.comparing.differences.changes import Change, Difference
    from jsoup_nb.comparing.diffs import diff
    from jsoup_nb.comparing.parsers.results import Comparison, ParserResult, compare
    from jsoup_nb.comparing.round_trips.result import RoundTrip, round_trip
    from jsoup_nb.explain.provenance.result import Provenance, why
    from jsoup_nb.explain.selectors.result import (
        SelectorExplanation,
        SelectorReason,
        SelectorStage,
        explain_selector,
    )
    from jsoup_nb.extracting.fields import fields
    from jsoup_nb.extracting.reading import RecordField
    from jsoup_nb.extracting.records import Records, records
    from jsoup_nb.extracting.selecting import selector_for
    from jsoup_nb.net.connection import Connection, Session, connect, submit
    from jsoup_nb.net.response import Response
    from jsoup_nb.net.retry import Attempt, Retry
    from jsoup_nb.origins import TemplatePlace
    from jsoup_nb.reducing.reduce import reduce
    from jsoup_nb.safety.cleaner import Cleaner, clean, is_valid
    from jsoup_nb.safety.removals import CleaningReport, Removal
    from jsoup_nb.safety.safelist import Safelist
    from jsoup_nb.teaching.exercises.verdict import Verdict
    from jsoup_nb.tracing.replay import ParserState
    from jsoup_nb.tracing.step import Effect, Step
    from jsoup_nb.tracing.trace import Trace, trace
    from jsoup_nb.views.drawings.states import draw_states
    from jsoup_nb.views.drawings.traversal import draw_traversal
    from jsoup_nb.views.drawings.tree import draw_tree
    from jsoup_nb.views.figures.animation import Animation, animate
    from jsoup_nb.views.figures.steps import draw_steps
    from jsoup_nb.views.preview import preview
    from jsoup_nb.views.widgets.asking import pick, predict, repair
    from jsoup_nb.views.widgets.exercise import Exercise
    from jsoup_nb.views.widgets.explorer import Explorer, explore
    from jsoup_nb.views.widgets.homework import Homework
    from jsoup_nb.views.widgets.stepper import Stepper
    from jsoup_nb.views.widgets.traversal import TraversalStepper

# All that parsing and searching do not need loads on first use.
_NAMES_IN = {
    "adapters.assertions": "assert_no_errors",
    "adapters.recording.recording": "Recording record_templates",
    "checking.as_written": "as_written",
    "comparing.diffs": "diff",
    "comparing.parsers.results": "Comparison ParserResult compare",
    "checking.diagnosis.findings": "Diagnosis Edit Finding Fix diagnose",
    "comparing.differences.changes": "Change Difference",
    "extracting.fields": "fields",
    "extracting.reading": "RecordField",
    "extracting.records": "Records records",
    "extracting.selecting": "selector_for",
    "teaching.exercises.verdict": "Verdict",
    "checking.projects.surveys": "Survey SurveyGroup SurveyPlace survey",
    "explain.provenance.result": "Provenance why",
    "comparing.round_trips.result": "RoundTrip round_trip",
    "explain.selectors.result": "SelectorExplanation SelectorReason SelectorStage explain_selector",
    "net.connection": "Connection Session connect submit",
    "net.response": "Response",
    "net.retry": "Attempt Retry",
    "origins": "TemplatePlace",
    "safety.cleaner": "Cleaner clean is_valid",
    "safety.removals": "CleaningReport Removal",
    "safety.safelist": "Safelist",
    "tracing.replay": "ParserState",
    "tracing.step": "Effect Step",
    "tracing.trace": "Trace trace",
    "views.drawings.states": "draw_states",
    "views.drawings.traversal": "draw_traversal",
    "views.drawings.tree": "draw_tree",
    "reducing.reduce": "reduce",
    "views.figures.steps": "draw_steps",
    "views.figures.animation": "Animation animate",
    "views.magics": "load_ipython_extension",  # for %load_ext
    "views.preview": "preview",
    "views.widgets.asking": "pick predict repair",
    "views.widgets.exercise": "Exercise",
    "views.widgets.explorer": "Explorer explore",
    "views.widgets.homework": "Homework",
    "views.widgets.stepper": "Stepper",
    "views.widgets.traversal": "TraversalStepper",
}
_LAZY = {name: module for module, names in _NAMES_IN.items() for name in names.split()}

__all__ = [
    "Animation",
    "Attempt",
    "Attributes",
    "BodyTooLargeError",
    "CDataNode",
    "CDataToken",
    "Change",
    "Characters",
    "Cleaner",
    "CleaningReport",
    "Comment",
    "CommentToken",
    "Comparison",
    "Connection",
    "DataNode",
    "Diagnosis",
    "Difference",
    "Doctype",
    "Document",
    "DocumentType",
    "Edit",
    "Effect",
    "Element",
    "Elements",
    "EndOfFile",
    "EndTag",
    "Exercise",
    "Explorer",
    "FetchError",
    "FetchTimeoutError",
    "FilterResult",
    "Finding",
    "Fix",
    "FormElement",
    "Fragment",
    "Homework",
    "HttpStatusError",
    "JsoupError",
    "LimitError",
    "Limits",
    "NoMatchError",
    "Node",
    "ParseError",
    "Parser",
    "ParserResult",
    "ParserState",
    "Position",
    "ProcessingInstruction",
    "ProcessingInstructionToken",
    "Provenance",
    "RecordField",
    "Recording",
    "Records",
    "Removal",
    "Response",
    "Retry",
    "RoundTrip",
    "Safelist",
    "SelectorError",
    "SelectorExplanation",
    "SelectorReason",
    "SelectorStage",
    "Session",
    "ShadowRoot",
    "SourceRange",
    "StartTag",
    "Step",
    "Stepper",
    "Survey",
    "SurveyGroup",
    "SurveyPlace",
    "Tag",
    "TemplatePlace",
    "TextNode",
    "Token",
    "Trace",
    "TraversalStepper",
    "UnsupportedMimeTypeError",
    "Verdict",
    "XmlDeclaration",
    "animate",
    "as_written",
    "assert_no_errors",
    "clean",
    "compare",
    "connect",
    "diagnose",
    "diff",
    "draw_states",
    "draw_steps",
    "draw_traversal",
    "draw_tree",
    "explain_selector",
    "explore",
    "fields",
    "is_valid",
    "parse",
    "parse_fragment",
    "parse_xml",
    "pick",
    "predict",
    "preview",
    "record_templates",
    "records",
    "reduce",
    "repair",
    "round_trip",
    "selector_for",
    "submit",
    "survey",
    "tokenize",
    "trace",
    "why",
]

if not _TYPE_CHECKING:  # or a type checker would accept any name at all

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
