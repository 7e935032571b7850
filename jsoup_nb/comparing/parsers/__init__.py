"""Our tree beside those that other parsers build from the same text."""
