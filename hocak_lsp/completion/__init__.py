"""Ways to finish a word. Start reading at `offers`."""
