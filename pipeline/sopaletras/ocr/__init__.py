"""Crops become probabilities. Nothing here knows of layout."""
