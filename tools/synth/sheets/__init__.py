"""Whole worksheets, with the role and the box of all that they print."""
