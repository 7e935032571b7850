"""Cleaning untrusted HTML against a safelist."""
