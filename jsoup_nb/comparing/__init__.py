"""How two trees differ: any two, those of other parsers, and a tree before and after it is saved."""
