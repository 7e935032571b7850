"""Page classes: which URLs they match, and how their fields are filled."""
