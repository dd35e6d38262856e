"""A publisher's work: the answer key and the proof-reader."""
