"""A teacher's work: making worksheets, and grading a class's pile."""
