"""Stage 3. Letters and lines become words, and the words get places. It sees no pixels."""
