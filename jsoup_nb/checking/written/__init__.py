"""The second stage of a diagnosis: read the author's tags into one tree, as they were written.

The parser says what markup does. This reads the same source as its author meant it: where each tag was meant to
end, and which tags were meant to pair and nest. It notes each typo, and reads on as if it were not there.
"""
