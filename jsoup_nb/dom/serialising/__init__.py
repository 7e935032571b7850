"""Nodes written out as HTML or XML."""
