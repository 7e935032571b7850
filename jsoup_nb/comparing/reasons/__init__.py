"""Why the parser built another tree than someone expected."""
