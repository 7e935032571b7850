"""Remakes the pictures of the README and the manual from the running product."""
