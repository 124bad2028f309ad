"""LIFT lexicons, as FieldWorks and WeSay export them: entries, with meanings in English where there is any."""

import re

from hocak_lsp.markup.fieldwork.lift import (
    choose,
    entries_of,
    in_english,
    is_bound,
    morph_type,
    senses_of,
    text_of,
    written_in,
)
from hocak_lsp.markup.fieldwork.tree import Node
from hocak_lsp.packs.sources import restriction
from hocak_lsp.packs.sources.entries import Article, Sense, add_article
from hocak_lsp.packs.sources.reading import Reading
from hocak_lsp.packs.sources.xml_tree import note_system, parsed

_LABEL_TRAITS = re.compile(r"semantic.domain|usage.type|domain.type|status", re.IGNORECASE)
_LABEL_NOTES = ("restrictions", "sociolinguistics", "usage")
_MEANING_FIELDS = re.compile("meaning|definition|gloss")


def read_lift(reading: Reading, text: str) -> None:
    with parsed(reading, text, "lift") as root:
        entries = entries_of(root)
        vernacular = note_system(reading, choose(entries, reading.writing_system))
    articles = [(entry, _article(entry, vernacular)) for entry in entries]
    restricted = {entry.get("id") for entry, article in articles if article.restricted}
    for entry, article in articles:
        # FieldWorks exports a variant or an irregular form as an entry that points to the main one.
        mains = entry.all("relation/trait[@name='variant-type']/..[@ref]")
        article.withheld |= any(main.get("ref") in restricted for main in mains)
        add_article(reading, article)


def _article(entry: Node, vernacular: str) -> Article:
    def spellings(parent: Node, path: str) -> list[str]:
        return written_in(vernacular, parent.all(path))

    article = Article("".join(spellings(entry, "lexical-unit/form")), "".join(spellings(entry, "citation/form")))
    for variant in entry.all("variant"):
        # FieldWorks exports a stem's allomorphs as variants too, each with its morph type.
        (article.allomorphs if morph_type(variant) else article.variants).extend(spellings(variant, "form"))
    for sense in senses_of(entry):
        grammar = sense.find("grammatical-info")
        inherited = article.senses[-1].part_of_speech if article.senses and sense.tag == "subsense" else ""
        definition = " ".join(in_english(sense.all("definition/form")))
        part_of_speech = inherited if grammar is None else grammar.get("value", "")
        article.senses.append(Sense(part_of_speech, definition, in_english(sense.all("gloss"))))
    article.labels = [t.get("value", "") for t in entry.iter("trait") if _LABEL_TRAITS.match(t.get("name", ""))]
    for note in entry.all(".//note"):
        if note.get("type") in _LABEL_NOTES:
            article.labels += in_english(note.all("form"))
    if is_bound(entry) and article.citation in ("", article.headword):
        article.labels.append("bound")
    article.withheld = any(map(_is_withheld, (entry, *senses_of(entry))))
    examples = (example for example in entry.all(".//example") if not _is_withheld(example))
    article.examples = [sentence for example in examples for sentence in spellings(example, "form")]
    return article


def _is_withheld(element: Node) -> bool:
    """By its own traits, notes and fields. A literal meaning or a summary is no remark on it."""
    remarks = [(trait.get("name", ""), trait.get("value", "")) for trait in element.all("trait")]
    for note in (*element.all("note"), *element.all("field")):
        # LIFT 0.15 gives a field a name, where 0.13 gives it a type.
        if not _MEANING_FIELDS.search(name := note.get("type") or note.get("name", "")):
            remarks += ((name, text_of(form)) for form in note.all("form"))
    return any(restriction.in_field(*remark) for remark in remarks)
