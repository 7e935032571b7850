"""Tree construction (#tree-construction): `builder` holds the state, and `rules/` the insertion modes."""
