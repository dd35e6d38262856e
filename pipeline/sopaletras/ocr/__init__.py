"""Cells become letter probabilities, and strips of print become text."""
