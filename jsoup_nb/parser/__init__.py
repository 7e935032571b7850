"""From bytes to text, text to tokens, and tokens to calls on a sink.

A name such as #tag-open-state is an anchor in https://html.spec.whatwg.org/multipage/parsing.html.
"""
