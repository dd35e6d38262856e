"""What spans sheets: a list overleaf, a page of solutions and a blank back."""
