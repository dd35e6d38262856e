"""Pixels become ink and glyphs: what finding grids and finding lines share."""
