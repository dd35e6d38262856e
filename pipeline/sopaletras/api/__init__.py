"""The library's calls. Each keyword means what the command's flag of that name does."""
