"""The words that a typed word may stand for. Start reading at `candidates`."""
