"""Ways to finish the word before the cursor, or the next word.

Candidates come from the pack's predictor, the forms of established verbs, the writer's own usage, their dictionaries
and, where those leave room, the endings that the morphology puts on a stem. Each is worth P(word here) ×
P(typed | word) × the typing that it saves. Until a stem is typed, it stands before its forms, and all but a few of
those give way to other words. The best spelling of each word is then written by the house's rules and as the writer
would, and offered if it passes the check.
"""

from collections import Counter, defaultdict
from heapq import nlargest
from itertools import compress, islice

from hocak_lsp.checking.checker import Checker
from hocak_lsp.checking.results import Completion
from hocak_lsp.completion.cursor import Cursor
from hocak_lsp.completion.usage import Usage
from hocak_lsp.lookup.discretion import withheld
from hocak_lsp.model.model import Beginning, Model
from hocak_lsp.model.numeric.batch import LONGEST_WORD
from hocak_lsp.packs.pack import NAME
from hocak_lsp.text.style import capitalised, restyle

MOST_COMPLETIONS = 10
_TRIED = 12
_FROM_EACH = 25
_USED, _PAIRED = 0.15, 0.4
"""The weights of the writer's words, and of those that have followed the same word."""
_SELDOM = 1e-4
"""The chance of a word in the writer's dictionary. Hardly any unseen form reaches it."""
_ONE_LETTER = 0.3
"""The worth of adding one letter, beside that of adding more. To choose it is hardly quicker than to type it."""
_MOST_FORMS, _FURTHER_FORM = 4, 0.2
"""Of one stem that is not yet typed, so many keep their worth. Any further one keeps this much of it."""
_PLAUSIBLE_STEM = 25
"""A stem is put before its forms if it is among this many best candidates."""
_MEANING_LETTERS = 60


def complete(checker: Checker, cursor: Cursor, usage: Usage | None = None) -> list[Completion]:
    """Best first."""
    if len(cursor.key) > LONGEST_WORD:
        return []
    pack, model = checker.pack, checker.model
    beginning = model.beginning(cursor.key and checker.house.beginning(cursor.key)[:LONGEST_WORD])
    chances = model.predict(beginning.outline, pack.variants.usual_of_each(cursor.history))
    if cursor.key:
        chances |= model.conjugated(beginning.outline)
    own = _used(usage, beginning.outline, cursor.history[-1]) if usage else {}
    if cursor.key and checker.house.written:
        listed = checker.house.own_words.index.beginning(beginning.outline)
        own |= {word: own.get(word, 0) + _SELDOM for word in sorted(listed, key=len)[:_FROM_EACH]}
    chances |= {word: chances.get(word, 0) + chance for word, chance in own.items()}
    worth = _weighed(chances, beginning, model)
    if cursor.key and sum(value > _SELDOM for value in worth.values()) < MOST_COMPLETIONS // 2:
        forms = _inflected(model, beginning, worth)
        chances, worth = forms | chances, _weighed(forms, beginning, model) | worth

    offers: dict[str, Completion] = {}
    pooled = _pooled(worth, chances, checker)
    ranked = _stems_first(pooled, beginning, model) if cursor.key else list(pooled)
    # A sensitive word is offered only to one who has begun to type it.
    barred = pack.restricted(ranked) if cursor.key else withheld(pack, model, ranked, unprompted=True)
    attested, ruled = model.attested(ranked), checker.house.preferred_keys(ranked)
    for word in (word for word in ranked if word not in barred and ruled.get(word, word)):
        is_name = bool(usage and word in usage.names)
        if offer := _offer(checker, cursor, word, ruled.get(word, word), word in attested, is_name):
            offers.setdefault(offer.text, offer)
            if len(offers) == _TRIED:
                break
    passes = checker.pipeline.passing([(cursor.before, text, cursor.after) for text in offers])
    return list(compress(offers.values(), passes))[:MOST_COMPLETIONS]


def _used(usage: Usage, outline: str, previous: str) -> dict[str, float]:
    """What the writer's own texts add to the chances of words that begin so."""
    followers = usage.followers.get(previous) or Counter()
    words = usage.index.beginning(outline) if outline else []
    seen_after = sorted(followers.keys() & words) if outline else followers
    chosen = {
        *nlargest(_FROM_EACH, words, usage.counts.__getitem__),
        *nlargest(_FROM_EACH, seen_after, followers.__getitem__),
    }
    # A few words are weak evidence, so each total is padded.
    used, paired = usage.total + 200, followers.total() + 2
    return {word: _USED * usage.counts[word] / used + _PAIRED * followers[word] / paired for word in sorted(chosen)}


def _inflected(model: Model, beginning: Beginning, worth: dict[str, float]) -> dict[str, float]:
    """Forms of the likeliest words, and of any stem that has been typed in full."""
    seeds = dict.fromkeys([*beginning.spellings(), *nlargest(3, worth, worth.__getitem__)])
    forms = (form for seed in seeds for form in model.inflect(seed, MOST_COMPLETIONS))
    return {word: chance for word, chance in forms if len(word) <= LONGEST_WORD}


def _weighed(chances: dict[str, float], beginning: Beginning, model: Model) -> dict[str, float]:
    worth, typed = {}, beginning.typed
    outlines = model.outline("\n".join(chances)).split("\n")
    for (word, chance), outline in zip(chances.items(), outlines, strict=False):
        if outline.startswith(beginning.outline) and (fit := beginning.chance(word)):
            # One who has typed all of a word but its diacritics has come for those.
            added, restores = len(word) - len(typed), outline == beginning.outline and word != typed
            worth[word] = chance * fit * (1 if restores or added > 1 else _ONE_LETTER * max(added, 0))
    return worth


def _pooled(worth: dict[str, float], chances: dict[str, float], checker: Checker) -> dict[str, float]:
    """Best first. A word's spellings pool their worth, and the likeliest stands for them all."""
    allowed = worth.keys() - checker.house.without_preferences.named.keys()
    words = sorted(allowed, key=lambda word: (-worth[word], word))[: 5 * _TRIED]
    spellings = defaultdict(list)
    for word, usual in zip(words, checker.pack.variants.usual_of_each(words), strict=True):
        spellings[usual].append(word)
    pooled = {max(group, key=chances.__getitem__): sum(map(worth.__getitem__, group)) for group in spellings.values()}
    return dict(sorted(pooled.items(), key=lambda item: -item[1]))


def _stems_first(worth: dict[str, float], beginning: Beginning, model: Model) -> list[str]:
    """From words that are best first. One who takes a stem is offered its endings next, so few are needed now."""
    typed, bases, plausible = beginning.typed, model.bases(list(worth)), set(islice(worth, _PLAUSIBLE_STEM))
    outlines = model.outline("\n".join(bases)).split("\n")
    adjusted: dict[str, float] = {}
    forms: Counter[str] = Counter()
    for (word, value), base, outline in zip(worth.items(), bases, outlines, strict=False):
        # A stem is worth a choice if it adds more than a letter, or puts diacritics right.
        leads = base in plausible and (len(base) > len(typed) + 1 or not base.startswith(typed))
        for each in (base, word) if leads else (word,):
            if each not in adjusted:
                forms[base] += len(outline) > len(beginning.outline)
                adjusted[each] = value * (1 if forms[base] <= _MOST_FORMS else _FURTHER_FORM)
    return sorted(adjusted, key=lambda word: -adjusted[word])


def _offer(
    checker: Checker, cursor: Cursor, word: str, spelled: str, attested: bool, capital: bool
) -> Completion | None:
    """The word, `spelled` by the house, in the writer's style. None if they typed it, or it is to be withheld."""
    pack, write, own = checker.pack, checker.spelling.write, checker.house.written.get(spelled)
    row = pack.row(word)
    marks, meaning = (int(pack.marks[row]), pack.meaning(word)) if row >= 0 else (NAME * capital, "")
    # A name that happens to parse does not mean what its parts do.
    if not meaning and (entry := checker.meanings.likeliest(word, bool(own or marks & NAME))):
        meaning = f"from {write(entry.word)}: " * (entry.word != word) + entry.qualified_meaning
    if (row < 0 or not (cursor.key or pack.meaning(word))) and (analysis := checker.model.analyse(word)):
        if not cursor.key and withheld(pack, checker.model, [analysis.stem], unprompted=True):
            return None
        if row < 0 and pack.marks[pack.row(analysis.stem)] & NAME:
            marks |= NAME
    # With a letter after it, an apostrophe that was just typed shows the writer's shape.
    model = f"{cursor.typed}a {cursor.line}"
    text = write(own or (capitalised(spelled) if marks & NAME else spelled))
    text = restyle(text, cursor.typed, model, distinct=pack.language.distinct)
    if text == cursor.typed:
        return None
    if len(meaning) > _MEANING_LETTERS:
        meaning = meaning[:_MEANING_LETTERS].rsplit(" ", 1)[0].rstrip(",;") + "…"
    return Completion(cursor.start, text, bool(own) or attested, meaning)
