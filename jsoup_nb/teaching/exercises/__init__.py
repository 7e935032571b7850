"""Checks the tree that a student expects, and finds the step that explains the real one."""
