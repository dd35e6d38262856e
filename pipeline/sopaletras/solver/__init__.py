"""Stage 3. Letters and lines become words, and words get places. It sees no pixels."""
