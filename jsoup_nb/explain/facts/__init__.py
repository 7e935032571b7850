"""What the parser did with some markup, as typed facts that all explanations share. None is a sentence."""
