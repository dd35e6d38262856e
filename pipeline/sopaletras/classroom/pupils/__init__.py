"""A class list becomes its pupils' names."""
