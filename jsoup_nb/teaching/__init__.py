"""Whether an answer is right: exercises, and homework made of them."""
