"""Results become a proof-reader's findings."""
