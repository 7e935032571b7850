"""Where we meet other programs: template engines, pytest and editors."""
