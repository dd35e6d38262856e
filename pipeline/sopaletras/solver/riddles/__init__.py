"""Answer the riddles of a sheet that does not print its words.

The role model says which print is a gapped word, a scramble or a clue. Each such piece
gives the grid's strings a likelihood.

- `answering` decides what kind of list a page has, and `typed` does so for typed words.
- `gapped`, `reworded` and `by_meaning` each answer one kind.
- `disguises`, `clues` and `themes` weigh the grid's `candidates`.
- `assignment` gives each piece an answer of its own.
"""
