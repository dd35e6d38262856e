"""Sheets that do not print their words.

A gapped word, a scramble and a clue are each a piece of print that gives the grid's strings a likelihood. `layout`
finds those pieces, `disguises` and `clues` weigh the strings, and `assignment` gives each piece an answer of its own.
"""
