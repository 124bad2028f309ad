"""The words and endings that a corpus spells in more than one way.

records      what is found
concordance  the corpus's words in the pack's language, with their counts and places
distance     which spellings sound alike, and how far apart they are
identity     what the sources and the grammar say of whether two spellings are one word
sets         the sets of spellings, and their order; start here
endings      the sets that are an ending's
proposals    the sets as a dictionary's rules
"""
