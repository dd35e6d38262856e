"""Pixels become strips of the print outside the grids."""
