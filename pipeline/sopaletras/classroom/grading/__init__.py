"""A pile's results become scores, graded copies and a class list."""
