"""Cuts the source into the tags, comments and text that its author meant."""
