"""What spans pages: lists on another page, pages of solutions, and proof-reading."""
