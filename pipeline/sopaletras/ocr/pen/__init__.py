"""Pixels become evidence of marks, with no knowledge of the list."""
