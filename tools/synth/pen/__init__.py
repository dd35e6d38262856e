"""A pupil's marks: what a hand chooses to mark, its strokes, and their ink."""
