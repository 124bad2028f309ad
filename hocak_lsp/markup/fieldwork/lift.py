"""LIFT lexicons (0.13 and 0.15), as FieldWorks and WeSay export them.

Each field holds a <form> for each writing system. Those in the vernacular are prose, in the fields that hold words or
sentences. An entry's id has its first spelling in it, but other entries point to that, so it is never changed.
"""

import re
from collections.abc import Iterable, Iterator

from hocak_lsp.markup.fieldwork.layout import Choice, Field, Layout, Passage
from hocak_lsp.markup.fieldwork.tree import Node
from hocak_lsp.markup.fieldwork.writing_systems import choose_system, is_english, language_of
from hocak_lsp.markup.syntax import Selection

_BOUND = re.compile(r"bound|fix|clitic")
_HEADWORDS = {"citation": "citation form", "lexical-unit": "headword"}
_SENTENCES = ("example", "definition", "note")
_REFERENCES = ("reference", "bibliography", "source")
"""Notes of these types name a text or a person, in whatever writing system was at hand."""


def entries_of(root: Node) -> list[Node]:
    return [entry for entry in root.all("entry") if not entry.get("dateDeleted")]


def choose(entries: Iterable[Node], wanted: str) -> Choice:
    forms = (form for entry in entries for tag in _HEADWORDS for form in entry.all(f"{tag}/form"))
    return choose_system((language_of(form) for form in forms if text_of(form)), wanted, "headword")


def senses_of(entry: Node) -> list[Node]:
    return [part for sense in entry.all("sense") for part in (sense, *sense.all(".//subsense"))]


def morph_type(node: Node) -> str:
    """FieldWorks gives one to an entry, and to a variant that is only an allomorph of its stem."""
    return "".join(trait.get("value", "") for trait in node.all("trait") if trait.get("name") == "morph-type")


def is_bound(entry: Node) -> bool:
    return bool(_BOUND.search(morph_type(entry)))


def text_of(form: Node) -> str:
    return " ".join(text.words(language_of(form)) for text in form.all("text"))


def written_in(language: str, forms: Iterable[Node]) -> list[str]:
    return [text for form in forms if language_of(form) == language and (text := text_of(form))]


def in_english(forms: list[Node]) -> list[str]:
    """The English texts or, where there are none, those of the first language."""
    return written_in(min(map(language_of, forms), key=lambda tag: not is_english(tag), default=""), forms)


def headwords(root: Node, language: str) -> Iterator[tuple[str, str]]:
    """Each spelling that an entry gives itself, with the entry's meanings."""
    for entry in entries_of(root):
        forms = (sense.all(path) for sense in senses_of(entry) for path in ("gloss", "definition/form"))
        meanings = " ".join(text for some in forms for text in in_english(some))
        for tag in (*_HEADWORDS, "variant"):
            yield from ((text, meanings) for text in written_in(language, entry.all(f"{tag}/form")))


def layout(root: Node, selection: Selection) -> Layout:
    entries = entries_of(root)
    choice = choose(entries, selection.writing_system)
    [language] = choice.chosen
    return Layout([_passage(entry, language) for entry in entries], choice, language)


def _passage(entry: Node, language: str) -> Passage:
    fields = [
        Field.of(text, name, foreign=language_of(form) != language)
        for name, form in _forms(entry)
        for text in form.all("text")
        if language_of(form) == language or len(text)
    ]
    forms = (form for tag in _HEADWORDS for form in entry.all(f"{tag}/form") if text_of(form))
    title = min(forms, key=lambda form: language_of(form) != language, default=None)
    return Passage(fields, headword=None if title is None else Field.of(title.all("text")[0], ""))


def _forms(entry: Node) -> Iterator[tuple[str, Node]]:
    """Those that can hold whole words, each with the name of its field. An affix or a bound root is none."""
    for tag, name in _HEADWORDS.items():
        if tag == "citation" or not is_bound(entry):
            yield from ((name, form) for form in entry.all(f"{tag}/form"))
    for variant in entry.all("variant"):
        if not (morph_type(variant) or is_bound(entry)):
            yield from (("variant", form) for form in variant.all("form"))
    for owner in (entry, *senses_of(entry)):
        for field in (field for tag in _SENTENCES for field in owner.all(tag)):
            if field.get("type") not in _REFERENCES:
                yield from ((field.tag, form) for form in field.all("form"))
