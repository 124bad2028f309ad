"""Many words as numpy arrays, and tables that can be mapped from a file."""
