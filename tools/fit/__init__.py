"""Fit the grid judge and the role model on synthetic pages."""
