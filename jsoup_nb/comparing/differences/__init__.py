"""How two trees differ: which node is which, and the changes in words."""
