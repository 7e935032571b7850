"""Diagnosis, provenance and comparison: why markup became the tree that it did."""
