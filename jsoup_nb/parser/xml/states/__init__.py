"""The tokenizer's states for XML. Each module is a family of them, and `data` leads to all the others."""
