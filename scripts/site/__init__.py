"""Builds the static site: the playground, the course, the Python that both run on, and the manual."""
