"""Recording which template wrote each part of what Django and Jinja render."""
