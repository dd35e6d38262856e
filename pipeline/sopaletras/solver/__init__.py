"""Letters and words become placements. NumPy only: no pixels."""
