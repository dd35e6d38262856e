"""What handling, light, lenses and scanners make of a sheet."""
