"""Tables read as rows and columns, and turned into DataFrames."""
