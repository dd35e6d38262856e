"""A PDF's own text, in the place of OCR or as a check on it."""
