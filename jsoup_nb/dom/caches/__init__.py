"""What is remembered about a whole tree, such as its base URL, until an edit makes it untrue."""
