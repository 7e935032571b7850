"""How things look: reprs, Graphviz drawings and widgets. Only the reprs load with the package."""
