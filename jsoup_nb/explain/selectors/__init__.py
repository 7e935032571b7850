"""`explain_selector`: where a query's matches ran out, and why."""
