"""What is wrong with a page, a template or a project."""
