"""What the parser did with some markup, as typed facts that every explanation shares. Nothing here is a sentence."""
