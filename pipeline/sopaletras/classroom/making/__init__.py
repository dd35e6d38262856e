"""Words or a pictured puzzle become worksheets and their key."""
