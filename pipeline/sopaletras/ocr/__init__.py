"""Stage 2. Cells and strips become the probabilities of their letters."""
