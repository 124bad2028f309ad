"""FLEx's interlinear texts: texts hold phrases, phrases words, and words morphemes.

Each has <item>s, with a type and a writing system. The vernacular is in those of type txt. A phrase's own is its
sentence, and its words repeat that; older exports have the words alone. Morphemes are the lexicon's, and are not prose.
"""

from collections.abc import Iterator

from hocak_lsp.markup.fieldwork.layout import Choice, Field, Layout, Passage, clock, time_in
from hocak_lsp.markup.fieldwork.tree import Node
from hocak_lsp.markup.fieldwork.writing_systems import choose_system, language_of
from hocak_lsp.markup.syntax import Selection


def texts_of(root: Node) -> list[Node]:
    return root.all("interlinear-text")


def phrases_of(text: Node) -> list[Node]:
    """Some versions of FLEx call a phrase <word>."""
    return text.all("paragraphs/paragraph/phrases/*")


def words_of(phrase: Node) -> list[Node]:
    return phrase.all("words/word")


def items(node: Node, kind: str, language: str | None = None) -> list[Node]:
    return [item for item in node.all("item") if item.get("type") == kind and language in (None, language_of(item))]


def choose(root: Node, wanted: str) -> Choice:
    def tags() -> Iterator[str]:
        for phrase in (phrase for text in texts_of(root) for phrase in phrases_of(text)):
            found = (item for node in (phrase, *words_of(phrase)) for item in items(node, "txt"))
            yield from (language_of(item) for item in found for _ in item.words().split())

    return choose_system(tags(), wanted, "word")


def layout(root: Node, selection: Selection) -> Layout:
    choice = choose(root, selection.writing_system)
    [language], passages = choice.chosen, []
    for number, text in enumerate(texts_of(root), 1):
        name = f"text “{title}”" if (title := _first(text, "title")) else f"text {number}"
        passages.append(Passage([Field.of(item, f"{name}, title") for item in items(text, "title", language)]))
        for count, phrase in enumerate(phrases_of(text), 1):
            time = time_in(phrase, "begin-time-offset")
            place = f"{name}, phrase {_first(phrase, 'segnum') or count}" + (
                "" if time is None else f" at {clock(time)}"
            )
            sentence = [Field.of(item, place) for item in items(phrase, "txt", language) if item.words()]
            spelled = (item for word in words_of(phrase) for item in items(word, "txt", language))
            starred = _is_starred(phrase)
            words = [Field.of(item, place, locked=starred) for item in spelled]
            passages.append(Passage(sentence or words, [words] if sentence else [], is_tokenised=bool(words)))
    return Layout(passages, choice, language)


def _is_starred(phrase: Node) -> bool:
    """The star of an ungrammatical example is a word of its own, and no prose."""
    return any(_first(word, "punct").startswith("*") for word in words_of(phrase)[:1])


def _first(node: Node, kind: str) -> str:
    return next(filter(None, map(Node.words, items(node, kind))), "")
