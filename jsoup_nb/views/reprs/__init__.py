"""How our objects show, as HTML and as text. No repr needs JavaScript."""

from jsoup_nb.display import view_modules

_CLASSES_SHOWN_BY = {
    "cleaning": "CleaningReport Safelist",
    "comparisons": "Comparison ParserResult",
    "crawls": "BackgroundCrawl CrawlResult",
    "differences": "Difference",
    "errors": "ParseErrors",
    "findings": "Diagnosis Finding Fix FixedSource",
    "lists": "Attributes Elements Nodes Tokens",
    "meters": "Meter",
    "nodes": "Element FormElement Leaf Node Root",
    "provenance": "Provenance",
    "records": "Records",
    "responses": "Response",
    "round_trips": "RoundTrip",
    "selectors": "SelectorExplanation",
    "surveys": "Survey SurveyGroup SurveyPlace",
    "traces": "AnnotatedSource ParserState Step Token Trace",
    "verdicts": "Verdict",
}
view_modules.update(
    (name, f"{__name__}.{module}") for module, names in _CLASSES_SHOWN_BY.items() for name in names.split()
)
