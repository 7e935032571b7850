"""The tokenizer (#tokenization): `machine` runs the states, and each other module is a family of them."""
