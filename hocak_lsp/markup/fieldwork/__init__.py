"""ELAN, LIFT and FLEx's flextext: XML in which only the vernacular tiers and fields are prose.

`elan` (with `tiers`), `lift` and `flextext` each describe a format, once, for checking and for building a pack. They
work on a `tree` whose nodes know their places in the text, and give a `layout`: the fields that are prose, and those
that repeat their words. `fields` masks all else, and `copies` carries a change over to the fields that repeat it.
"""
