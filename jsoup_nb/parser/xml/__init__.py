"""XML, read forgivingly: `states/` for the tokenizer, and `builder` and `rules` for the tree.

Anchors are those of https://www.w3.org/TR/xml/. That standard stops at the first mistake and names no states, so
the states and the repairs here are ours.
"""
