"""A page's lines of text become a grid's list of words. The grid is the judge of what is an entry."""
