"""The nodes, and the sink through which the parser builds them.

Attributes that begin with an underscore are shared within jsoup_nb, and are not for its users.
"""
