"""Find where a grid's cells are. The map from its cells to the pixels deskews it."""
