"""How counts become probabilities, wherever the morphology is estimated."""

ROUNDS = 8
"""Of expectation and maximisation."""
PSEUDOCOUNT = 0.1
"""Added to the count of anything that is possible."""
STEM_PRIOR, CORPUS_PRIOR = 10.0, 100.0
"""How many words a prior counts for: against the words of one stem, and against those of a class or a whole corpus."""
NEGLIGIBLE = 1e-3
"""A weight this small beside the greatest may be dropped, and is given to what the tables rule out."""
POSSIBLE = 0.05
"""Beside the weight of all readings of something, that from which one of them is taken seriously."""
ABLAUT = 0.5
"""The chance that a stem ablauts, before anything is known of it."""
