"""Short ways to say what a tree should be, and the check that tracing changes nothing."""

import jsoup_nb as jsoup
from fuzz.checks import check_replay_rebuilds_the_tree, check_tracing_changes_nothing


def parse_either(markup, context=None, **options):
    return jsoup.parse(markup, **options) if context is None else jsoup.parse_fragment(markup, context, **options)


def body(markup, **options):
    return jsoup.parse(markup, **options).body.html


def nodes_of(root):
    return [node for event, node, _ in root.walk() if event == "head"]


def first(root, name):
    return next(node for node in nodes_of(root) if node.node_name == name)


def written(node, source):
    return source[node.source_range.start.offset : node.source_range.end.offset]


def assert_trace_agrees(markup, context=None, **options):
    """A traced parse, and a replay of its log, must both give just what a plain parse gives."""
    plain = parse_either(markup, context, **options)
    trace = jsoup.trace(markup, context=context, **options)
    check_tracing_changes_nothing(plain, trace)
    check_replay_rebuilds_the_tree(trace)
    return trace
