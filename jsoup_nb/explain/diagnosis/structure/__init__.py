"""Pairs and nests the tags as their author meant."""
