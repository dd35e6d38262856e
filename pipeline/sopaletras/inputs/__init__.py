"""A file becomes upright pages: pictures, PDFs and text puzzles, within the limits."""
