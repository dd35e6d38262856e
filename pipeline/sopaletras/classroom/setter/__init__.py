"""Words become a new puzzle. Nothing here knows of paper."""
