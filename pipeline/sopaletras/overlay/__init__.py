"""Placements become marks on the original.

A page's result is all that drawing needs.
"""
