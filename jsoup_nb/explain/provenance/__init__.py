"""`why(node)`: how one node came to be, told from the trace of its parse."""
