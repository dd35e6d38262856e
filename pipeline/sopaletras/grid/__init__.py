"""A page becomes lattices of cells, and strips of the print that lies outside them."""
