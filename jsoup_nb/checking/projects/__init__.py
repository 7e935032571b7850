"""Diagnosing many files: finding them, the project's settings, silenced findings, and grouping by cause."""
