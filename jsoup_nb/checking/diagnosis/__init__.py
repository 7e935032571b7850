"""The third stage of a diagnosis: run the rules over the page as written, and check their fixes."""
