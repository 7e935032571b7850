"""The tree that an author's tags describe, as nodes like any others, and why the parser built another."""
