"""Talking to the world outside the process."""
