"""What an exercise asks, the file that answers are kept in, and the marking of a class's hand-ins."""
