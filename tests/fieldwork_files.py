"""Small ELAN, LIFT and flextext files. Text is given as it is to stand in the XML."""

from itertools import count

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def tier(name, *values, parent="", kind="default-lt", start=0, **attributes):
    """A root tier's values take two seconds each. Any other has, for each of its parent's, a value or a list."""
    annotations, numbers = [], count()
    for above, group in enumerate(values):
        previous = ""
        for value in [group] if isinstance(group, str) else group:
            own, slot = f"{name}{next(numbers)}", start + 2 * above
            if parent:
                tag, link = "REF_ANNOTATION", f'ANNOTATION_REF="{parent}{above}"{previous}'
            else:
                tag, link = "ALIGNABLE_ANNOTATION", f'TIME_SLOT_REF1="ts{slot}" TIME_SLOT_REF2="ts{slot + 1}"'
            annotations.append(
                f'<ANNOTATION>\n<{tag} ANNOTATION_ID="{own}"\n{link}>\n'
                f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>\n</{tag}>\n</ANNOTATION>\n"
            )
            previous = f' PREVIOUS_ANNOTATION="{own}"'
    attributes |= {"TIER_ID": name, "LINGUISTIC_TYPE_REF": kind} | ({"PARENT_REF": parent} if parent else {})
    return (
        f"<TIER {' '.join(f'{key}={value!r}' for key, value in attributes.items())}>\n{''.join(annotations)}</TIER>\n"
    )


def eaf(*parts):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="ts{n}" TIME_VALUE="{n}250"/>\n' for n in range(12))
    body = f"<TIME_ORDER>\n{slots}</TIME_ORDER>\n{''.join(parts)}"
    return f'{DECLARATION}<ANNOTATION_DOCUMENT AUTHOR="waaksik">\n{body}</ANNOTATION_DOCUMENT>\n'


def form(text, lang="win", tag="form"):
    return f'<{tag} lang="{lang}"><text>{text}</text></{tag}>\n'


def entry(headword, *examples, gloss="", more="", forms=""):
    sentences = "".join(f"<example>\n{form(example)}</example>\n" for example in examples)
    sense = f"<sense>\n{form(gloss, 'en', 'gloss')}{sentences}</sense>\n"
    return f'<entry id="waaksik_1">\n<lexical-unit>\n{form(headword)}{forms}</lexical-unit>\n{more}{sense}</entry>\n'


def lift(*entries):
    return f'{DECLARATION}<lift version="0.13">\n{"".join(entries)}</lift>\n'


def item(text, kind="txt", lang="win"):
    return f'<item type="{kind}" lang="{lang}">{text}</item>\n'


def word(text, *morphs, more=""):
    """Each morph is a form and its gloss."""
    analysis = "".join(f"<morph>\n{item(own)}{item(gloss, 'gls', 'en')}</morph>\n" for own, gloss in morphs)
    return f"<word>\n{item(text)}{analysis and f'<morphemes>{analysis}</morphemes>'}{more}</word>\n"


def phrase(sentence, *words, more=""):
    return f"<phrase>\n{sentence and item(sentence)}<words>\n{''.join(words)}</words>\n{more}</phrase>\n"


def flextext(*phrases, more=""):
    body = f"<paragraphs><paragraph><phrases>\n{''.join(phrases)}</phrases></paragraph></paragraphs>\n"
    text = f"<interlinear-text>\n{item('Story', 'title', 'en')}{more}{body}</interlinear-text>\n"
    return f'{DECLARATION}<document version="2">\n{text}</document>\n'
