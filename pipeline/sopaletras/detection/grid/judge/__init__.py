"""Lattices and their readings become grids, by one score."""
