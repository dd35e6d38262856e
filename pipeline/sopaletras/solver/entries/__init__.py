"""A page's lines and its grid become a list of words.

The lines are cut into `spans`. Runs of spans are read as the grid's strings and as free
text, which gives the `hypotheses`. The `choice` scores them all and keeps those that do
not overlap, and `printed` makes a list of those. The choice also labels the print that
stands in the place of words, which `riddles` answers.
"""
