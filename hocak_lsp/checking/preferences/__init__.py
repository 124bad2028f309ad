"""A dictionary's preferred spellings, applied to the words that they cover.

kinds       whether a rule names a word, an ending or letters
words       a word's rule, carried over to its inflected forms
endings     an ending's rule, where the word has that ending
letters     a letter's rule, with what changes beside it
boundaries  where a word divides, for the two that go by the grammar
respeller   all of them together, which is what `house_style` asks
"""
