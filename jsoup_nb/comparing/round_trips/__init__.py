"""Serialising a tree and parsing it again: whether it survives, and the rule that changes it if not."""
