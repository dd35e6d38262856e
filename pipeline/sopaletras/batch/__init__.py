"""A run over many pages: inputs, workers, saved progress and outputs."""
