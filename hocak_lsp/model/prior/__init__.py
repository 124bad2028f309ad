"""P(word): counts, letters and neighbouring words. Start reading at `mixture`."""
