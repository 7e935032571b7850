"""Widgets. Their browser halves are in `views/web/`."""
