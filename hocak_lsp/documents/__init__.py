"""A whole text, kept checked through edits. Start reading at `document`."""
