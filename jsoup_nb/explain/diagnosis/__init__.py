"""Finds the mistakes behind a page's parse errors.

The parser says what the markup does. This package reads the same source as its author meant it: `reading`
finds where each tag was meant to end, and `structure` which tags were meant to pair and nest. Wherever the two
readings part there is a mistake, and the edit that would make them agree is its fix.
"""
