"""Words as a base (a stem with its prefixes) and an ending (a chain of suffixes), with probabilities.

grammar      the hand-written tables; `prefixes` and `suffixes` spell their chains
induced      the stems that `training.induction` found in a corpus
paradigms    from those, the weight of every stem with every prefix chain
compiler     the arrays, with the `bases` and endings that weigh most; `lookup` reads them
conjugation  which verbs the sources establish, and their forms; `regularising` makes a beginner's
verbs        finds those forms and mistakes at run time, with `ending_rules`; `verb_tables` compiles them
analysis     `Morphology`, which is all that checking needs; `scoring` gives its features
"""
