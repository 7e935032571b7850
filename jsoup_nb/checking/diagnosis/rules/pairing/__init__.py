"""Start and end tags."""
