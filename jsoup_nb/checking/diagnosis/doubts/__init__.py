"""Whether a fix is safe. No rule has a say in that: a fix is safe if the evidence here leaves no doubt about it."""
