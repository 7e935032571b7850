"""What may be inside what."""
