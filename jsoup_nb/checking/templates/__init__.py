"""The first stage of a diagnosis: set aside what belongs to the template language.

A reader for each dialect finds the code and the blocks that it forms. None of it is ever run. The code is then
masked, so that what is left can be read as HTML with every offset where it was.
"""
