"""Results become sentences, JSON and CSV."""
