"""Pupils' marks: what a hand decides to mark, the strokes that it makes, and the ink
that they leave.
"""
