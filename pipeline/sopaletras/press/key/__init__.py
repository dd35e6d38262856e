"""Results become an answer key to print."""
