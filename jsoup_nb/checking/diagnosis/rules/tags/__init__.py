"""Inside a tag."""
