"""Builds the static site: the playground, the course, and the Python that both run on."""
