"""Stage 1. A picture becomes sheets, the grids on them, and strips of their other print."""
