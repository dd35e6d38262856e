"""A picture becomes sheets: the pages of an open book, of a copy, or on a desk."""
