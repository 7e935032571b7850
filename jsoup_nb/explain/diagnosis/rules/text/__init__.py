"""Text, comments and scripts."""
