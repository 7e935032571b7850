"""How things look: reprs, Graphviz drawings and widgets. Only the reprs load with the package."""

from jsoup_nb.display import view_modules

_CLASSES_SHOWN_BY = {
    "reprs.cleaning": "CleaningReport Safelist",
    "reprs.comparisons": "Comparison ParserResult",
    "reprs.crawls": "CrawlResult",
    "reprs.differences": "Difference",
    "reprs.errors": "ParseErrors",
    "reprs.findings": "Diagnosis Finding Fix FixedSource",
    "reprs.lists": "Attributes Elements Nodes Tokens",
    "reprs.meters": "Meter",
    "reprs.nodes": "Element FormElement Leaf Node Root",
    "reprs.provenance": "Provenance",
    "reprs.records": "Records",
    "reprs.responses": "Response",
    "reprs.round_trips": "RoundTrip",
    "reprs.selectors": "SelectorExplanation",
    "reprs.surveys": "Survey SurveyGroup SurveyPlace",
    "reprs.traces": "AnnotatedSource ParserState Step Token Trace",
    "reprs.verdicts": "Verdict",
    "widgets.crawl": "BackgroundCrawl",
}
view_modules.update(
    (name, f"{__name__}.{module}") for module, names in _CLASSES_SHOWN_BY.items() for name in names.split()
)
