"""LIFT lexicons, as FieldWorks and WeSay export them.

Each field holds a <form> for each writing system. The vernacular is the one that most headwords are written in, leaving
aside phonetic and audio ones; meanings are taken in English where there is any.
"""

import re
from collections import Counter
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.entries import Article, Sense, add_article
from hocak_lsp.packs.sources.reading import NotASourceError, Reading
from hocak_lsp.packs.sources.xml_tree import parse_xml

_NOT_SPELLING = re.compile(r"-(?:fonipa|fonxsamp|fonupa|zxxx|audio|etic|emic)\b", re.IGNORECASE)
_BOUND = re.compile(r"bound|fix|clitic")
_LABEL_TRAITS = re.compile(r"semantic.domain|usage.type|domain.type|status", re.IGNORECASE)
_LABEL_NOTES = ("restrictions", "sociolinguistics", "usage")
_MEANING_FIELDS = re.compile("meaning|definition|gloss")


def read_lift(reading: Reading, text: str) -> None:
    entries = [entry for entry in parse_xml(reading, text, "lift").findall("entry") if not entry.get("dateDeleted")]
    vernacular = _vernacular(reading, entries)
    articles = [(entry, _article(entry, vernacular)) for entry in entries]
    restricted = {entry.get("id") for entry, article in articles if article.restricted}
    for entry, article in articles:
        # FieldWorks exports a variant or an irregular form as an entry that points to the main one.
        mains = entry.findall("relation/trait[@name='variant-type']/..[@ref]")
        article.withheld |= any(main.get("ref") in restricted for main in mains)
        add_article(reading, article)


def _vernacular(reading: Reading, entries: list[Element]) -> str:
    forms = (form for entry in entries for tag in ("lexical-unit", "citation") for form in entry.findall(f"{tag}/form"))
    systems = [lang for lang, _ in Counter(_lang(form) for form in forms if _text(form)).most_common()]
    if not systems:
        raise NotASourceError("no entry has a headword")
    if reading.writing_system:
        if reading.writing_system.lower() not in systems:
            raise NotASourceError(f"no headword is in '{reading.writing_system}', only in: {', '.join(systems)}")
        return reading.writing_system.lower()
    chosen = min(systems, key=lambda lang: (bool(_NOT_SPELLING.search(lang)), _is_english(lang)))
    if len(systems) > 1:
        reading.note(f"reading the writing system {chosen}, of: {', '.join(systems)}")
    return chosen


def _article(entry: Element, vernacular: str) -> Article:
    def spellings(parent: Element, path: str) -> list[str]:
        return _written_in(vernacular, parent.findall(path))

    article = Article("".join(spellings(entry, "lexical-unit/form")), "".join(spellings(entry, "citation/form")))
    for variant in entry.findall("variant"):
        # FieldWorks exports a stem's allomorphs as variants too, each with its morph type.
        (article.allomorphs if _morph_type(variant) else article.variants).extend(spellings(variant, "form"))
    for sense in (*entry.findall("sense"), *entry.iter("subsense")):
        grammar = sense.find("grammatical-info")
        inherited = article.senses[-1].part_of_speech if article.senses and sense.tag == "subsense" else ""
        definition = " ".join(_in_english(sense.findall("definition/form")))
        part_of_speech = inherited if grammar is None else grammar.get("value", "")
        article.senses.append(Sense(part_of_speech, definition, _in_english(sense.findall("gloss"))))
    article.labels = [t.get("value", "") for t in entry.iter("trait") if _LABEL_TRAITS.match(t.get("name", ""))]
    for note in entry.iter("note"):
        if note.get("type") in _LABEL_NOTES:
            article.labels += _in_english(note.findall("form"))
    if _BOUND.search(_morph_type(entry)) and article.citation in ("", article.headword):
        article.labels.append("bound")
    article.withheld = any(map(_is_withheld, (entry, *entry.iter("sense"), *entry.iter("subsense"))))
    examples = (example for example in entry.iter("example") if not _is_withheld(example))
    article.examples = [sentence for example in examples for sentence in spellings(example, "form")]
    return article


def _is_withheld(element: Element) -> bool:
    """By its own traits, notes and fields. A literal meaning or a summary is no remark on it."""
    remarks = [(trait.get("name", ""), trait.get("value", "")) for trait in element.findall("trait")]
    for note in (*element.findall("note"), *element.findall("field")):
        if not _MEANING_FIELDS.search(name := note.get("type", "")):
            remarks += ((name, _text(form)) for form in note.findall("form"))
    return any(restriction.in_field(*remark) for remark in remarks)


def _morph_type(element: Element) -> str:
    return "".join(trait.get("value", "") for trait in element.findall("trait[@name='morph-type']"))


def _written_in(lang: str, forms: Iterable[Element]) -> list[str]:
    return [text for form in forms if _lang(form) == lang and (text := _text(form))]


def _in_english(forms: list[Element]) -> list[str]:
    """The English texts or, where there are none, those of the first language."""
    return _written_in(min(map(_lang, forms), key=lambda lang: not _is_english(lang), default=""), forms)


def _is_english(lang: str) -> bool:
    return lang.partition("-")[0] in ("en", "eng")


def _lang(form: Element) -> str:
    return form.get("lang", "").lower()


def _text(form: Element) -> str:
    return " ".join("".join(part for text in form.findall("text") for part in text.itertext()).split())
