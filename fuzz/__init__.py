"""Long runs of made-up input: against Chromium, and guided by coverage. `make fuzz` runs them all."""
