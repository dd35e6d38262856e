"""What pages say: their words, puzzles, riddles and tables."""
