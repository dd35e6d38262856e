"""Stage 1. A picture becomes sheets, their grids, and strips of their other print."""
