"""What is fetched next, and what has been seen."""
