"""Sheets that do not print their words.

A gapped word, a scramble and a clue are each a piece of print that gives the grid's
strings a likelihood.

- `answering` decides what kind of list a page has, and `typed` does so for typed words.
- `gapped`, `reworded` and `by_meaning` each answer one kind, from the `pieces` and
`clue_rows` of the page. - `disguises`, `clues` and `themes` weigh the grid's
`candidates`, and `assignment` gives each piece its own answer.
"""
