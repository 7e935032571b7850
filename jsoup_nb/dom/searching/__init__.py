"""What searching needs besides `css/`: XPath, nested starting points, and a selector for one element."""
