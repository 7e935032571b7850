"""Recording a parse as a log of small changes, and reading that log back."""
