"""Stage 4. A result becomes marks on the original picture or PDF."""
