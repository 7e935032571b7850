"""Why a node is where it is, and why a selector misses."""
