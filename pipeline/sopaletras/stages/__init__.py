"""The stages of one page, in order: `reading` goes from a file to a reading, and `solving` from that to a result."""
