"""Pixels become lines: the print outside the grids is found, and cut out straight."""
