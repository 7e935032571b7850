"""From a few examples on a page to a query for their family, and to a table of the items around them."""
