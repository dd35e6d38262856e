"""One page through the four stages. Start at `page.py`."""
