"""How our objects show, as HTML and as text. No repr needs JavaScript."""
