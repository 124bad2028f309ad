"""Wrong inflections caught and put right, the forms that `hocak-lsp forms` generates, and the fixes that messages name.

The test text has few verbs in "I" and "you" forms, so the training text's glossed sentences are cross-validated too. A
fold's pack is the given one less each word that only that fold has. Its judges, and the cuts of its other words, stay.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from difflib import get_close_matches

from benchmarks import accuracy
from benchmarks.bench import only, options
from benchmarks.cases import KINDS, WORD, bare, canonical, misspell, plain, rows, sentences, unstressed
from benchmarks.engines import documents, library
from benchmarks.tables import show
from hocak_lsp import Checker
from hocak_lsp.checking.inflection import CODE
from hocak_lsp.model.morphology.analysis import Morphology
from hocak_lsp.packs.compiling import compile_pack
from hocak_lsp.packs.facts import Facts, read_tables
from hocak_lsp.packs.measured import Measured
from hocak_lsp.packs.pack import Pack

FOLDS = 5
PREFIXES = {"1E.A": "ha", "2.A": "ra"}
PERSONS = {
    ("1E.A", ""): ("I",),
    ("2.A", ""): ("you",),
    ("1I.A", ""): ("you and I",),
    ("1E.A", "PL"): ("we, without you",),
    ("2.A", "PL"): ("you all",),
    ("1I.A", "PL"): ("we, with you",),
    ("", "SBJ.3PL"): ("they",),
    ("1E.U", ""): ("he or she … me", "I"),
    ("2.U", ""): ("he or she … you", "you"),
    ("1&2", ""): ("I … you",),
    ("1E.U 2.A", ""): ("you … me",),
}
"""By the glosses' labels for prefixes and first suffix."""
_LABEL, _LAST = r"\b(?:1[EI]\.[AU]|2\.[AU]|1&2)\b", re.compile("(ee?|aa?|[kg])$")


def glossed(folder):
    """For each sentence whose tiers line up, each word with its segmented form and gloss."""
    for row in rows(folder / "glossed.tsv"):
        line = re.sub("[()]", "", unstressed(row["hoocak"])).lower()
        tiers = WORD.findall(line), unstressed(row["segmented"]).split(), row["gloss"].split()
        if len(set(map(len, tiers))) == 1:
            yield list(zip(*tiers, strict=True))


def plain_stems(lines):
    """The usual form of each stem, by its gloss."""
    stems = defaultdict(Counter)
    for _, segmented, gloss in (word for line in lines for word in line):
        forms, senses = re.split("[-=]", segmented), re.split("[-=]", gloss)
        for form, sense in zip(forms, senses, strict=True) if len(forms) == len(senses) else ():
            stems[sense][form] += 1
    return {sense: forms.most_common(1)[0][0] for sense, forms in stems.items()}


def regularised(lines, stems):
    """The yardstick's cases, typed → meant: ha- or ra- before the plain stem, where the glossed word differs."""
    cases = {}
    for word, segmented, gloss in (word for line in lines for word in line):
        first, endings = re.split("[-=]", gloss)[0], "".join(re.split("[-=]", segmented)[1:])
        for person, prefix in PREFIXES.items():
            sense = first.removeprefix(f"<{person}>").removesuffix(f"\\{person}")
            if sense != first and sense in stems and "CAUS" not in sense:
                typed = prefix + stems[sense] + endings
                if WORD.fullmatch(typed) and canonical(typed) != canonical(word):
                    cases[typed] = word
    return cases


def from_analyses(words):
    """More such cases, some with suffixes swapped and some with no ablaut, by the bundled pack's analyses."""
    model, prefixed, swapped, unshifted = Checker().model, {}, {}, {}
    for word in sorted(words):
        if (found := model.analyse(word)) and found.probability > 0.9 and not found.guess:
            forms, persons = [suffix.form for suffix in found.suffixes], [prefix.meaning for prefix in found.prefixes]
            if persons in (["I"], ["you"]) and not found.base.startswith(found.prefixes[0].form + found.stem[:2]):
                prefixed[found.prefixes[0].form + found.stem + "".join(forms)] = word
            if found.stem[-1] == "e" and found.base[-1] == "a" and forms[0][:2] in ("wi", "ir", "nį"):
                unshifted[found.base.rstrip("a") + "e" + "".join(forms)] = word
            if len(forms) > 1:
                swapped[found.base + "".join(forms[:-2] + forms[:-3:-1])] = word
    return [
        {typed: word for typed, word in cases.items() if typed not in words} for cases in (prefixed, swapped, unshifted)
    ]


def outcomes(checker, cases, write=str):
    """For each case alone on a line: whether it is caught, called a wrong inflection, and put right first."""
    lines = [(write(typed), 0, len(write(typed)), meant) for typed, meant in cases.items()]
    told = [
        any(finding.code == CODE for _, finding in document.findings(line, line + 1))
        for document, page in documents(checker, lines)
        for line in range(len(page))
    ]
    return [
        (bool(spans), why, [canonical(fix) for fix in fixes[:1]] == [canonical(case[3])])
        for case, why, (spans, fixes) in zip(lines, told, library(checker)(lines), strict=True)
    ]


def false_alarms(checker, lines):
    """The words of correct text that are said to be wrongly inflected."""
    pages = documents(checker, [(line, 0, 0, None) for line in lines])
    return [finding.word for document, _ in pages for _, finding in document.findings() if finding.code == CODE]


def attested_cells(lines):
    """By verb and persons: how the glossed words spell that form, and whether a further suffix followed."""
    uses = defaultdict(set)
    for _, segmented, gloss in (word for line in lines for word in line):
        forms, senses = (re.split("[-=]", re.sub("<[^<>]*>", "", text)) for text in (segmented.lower(), gloss))
        for form, sense in zip(forms, senses, strict=True) if len(forms) == len(senses) else ():
            uses[sense].add(form)
    cells = defaultdict(set)
    for word, segmented, gloss in (word for line in lines for word in line):
        head = gloss.split("=")[0]
        sense, *suffixes = re.sub(rf"[<\\]?{_LABEL}[>-]?", "", head).split("-")
        number = suffixes[0] if suffixes[:1] in (["PL"], ["SBJ.3PL"]) else ""
        persons = PERSONS.get((" ".join(dict.fromkeys(re.findall(_LABEL, head))), number))
        further = len(suffixes) - bool(number) + len(re.findall("[-=]", gloss[len(head) :]))
        later = "".join(re.split("[-=]", segmented)[::-1][:further][::-1])
        # Several verbs may have one gloss.
        stems = get_close_matches(word.removesuffix(later), sorted(uses[sense]), 1, 0) if persons else []
        if stems and sense.islower() and word.endswith(later):
            cells[stems[0], persons].add((word.removesuffix(later), bool(later)))
    return cells


def generated(bench):
    """For each attested form: what is generated for it, if anything, once all words that begin like it are held out."""
    induced, found = _measured(bench)[1].induced, {}
    cells = attested_cells([*glossed(bench.train), *glossed(bench.test)])
    words = {cut.word: bare(cut.word) for cut in induced.cuts}
    for fold in range(FOLDS):
        held = sorted(cells)[fold::FOLDS]
        beginnings = {bare(form) for cell in held for form, _ in cells[cell]} - {bare(stem) for stem, _ in held}
        gone = {word for word, letters in words.items() if letters.startswith(tuple(beginnings))}
        verbs = Morphology(induced.without(gone).compile()).verbs
        for stem, persons in held:
            forms = {form.person: form.text for verb in verbs.of_stem(stem) if verb.established for form in verb.forms}
            found[stem, persons] = next((forms[person] for person in persons if person in forms), "")
    return [(form, cells[cell], form in words) for cell, form in found.items() if form], len(cells)


def same(form, spellings, write=canonical):
    """Before a further suffix, ablaut or voicing may have changed the last letter."""
    return any(
        write(form) == write(word) or (followed and _LAST.sub("", write(form)) == _LAST.sub("", write(word)))
        for word, followed in spellings
    )


def _letters(word):
    return bare(canonical(word))


def _measured(bench):
    facts = Facts.read(bench.pack)
    return facts, Measured.parse(read_tables(bench.pack, "measured/*.tsv"), facts)


def folds(bench):
    """Each fold's glossed sentences, and a checker that has not seen the words that only they have."""
    facts, measured = _measured(bench)
    lines, uses = list(glossed(bench.train)), Counter()
    for line in sentences(bench.train):
        uses.update(WORD.findall(unstressed(line).lower()))
    for fold in range(FOLDS):
        own = Counter(word for line in lines[fold::FOLDS] for word, _, _ in line)
        gone = {word for word in own if own[word] >= uses[word]}
        rest = replace(
            measured,
            words={text: word for text, word in measured.words.items() if text not in gone},
            ngrams={ngram: count for ngram, count in measured.ngrams.items() if gone.isdisjoint(ngram)},
            induced=measured.induced.without(gone),
        )
        pack = Pack(*compile_pack(facts, rest))
        yield (
            lines[fold::FOLDS],
            Checker(bench.pack, open_pack=lambda at, p=pack: p if at == bench.pack else Pack.open(at)),
        )


def percents(results):
    return [len(results), *(100 * sum(column) / len(column) for column in zip(*results, strict=True))]


def inflections(bench):
    checker, test, lines = Checker(bench.pack), list(glossed(bench.test)), sentences(bench.test)
    stems, results, alarms = plain_stems([*glossed(bench.train), *test]), defaultdict(list), []
    tried = set()
    for some, each in [(test, checker), *folds(bench)]:
        name = "Test text" if each is checker else "Cross-validated"
        cases = {typed: meant for typed, meant in regularised(some, stems).items() if (name, typed) not in tried}
        tried.update((name, typed) for typed in cases)
        results[name] += outcomes(each, cases)
        results[f"{name}, no diacritics"] += outcomes(each, cases, plain)
        alarms += false_alarms(each, lines if each is checker else [" ".join(w for w, _, _ in line) for line in some])
    prefixed, swapped, unshifted = from_analyses(
        {word for line in lines for word in WORD.findall(unstressed(line).lower())}
    )
    results["From the test text's analyses"] = outcomes(checker, prefixed)
    results["The same, no diacritics"] = outcomes(checker, prefixed, plain)
    results["Two suffixes swapped"] = outcomes(checker, swapped)
    results["Ablaut missed"] = outcomes(checker, unshifted)
    show(
        "Wrong inflections",
        ["", "Cases", "Caught", "Told why", "Top 1"],
        [[n, *percents(r)] for n, r in results.items()],
    )
    words = sum(len(WORD.findall(line)) for line in lines) + sum(map(len, glossed(bench.train)))
    print(f"Said to be wrongly inflected, of {words:,} correct words: {', '.join(alarms) or 'none'}\n")


def forms(bench):
    pack = Pack.open(bench.pack)
    verbs = pack.speller.morphology.verbs.all()
    show(
        "Verbs", ["Conjugated", "With attested forms alone"], [[n := sum(v.established for v in verbs), len(verbs) - n]]
    )
    found, cells = generated(bench)
    results = [
        (same(form, spellings), attested or same(form, spellings), attested or same(form, spellings, _letters))
        for form, spellings, attested in found
    ]
    header = ["Attested", "Generated", "As glossed", "Or as another source has it", "Or but for length and diacritics"]
    show("Held-out forms", header, [[cells, *percents(results)]])
    wrong = (
        f"{form} for {min(spellings)[0]}" for (form, spellings, _), r in zip(found, results, strict=True) if not r[1]
    )
    print(f"Different: {', '.join(wrong)}\n")


def messages(bench):
    checker, table = Checker(bench.pack), []
    for name, kind in KINDS.items():
        found = [
            (finding, fixes)
            for document, _ in documents(checker, list(misspell(sentences(bench.test), kind, bench.seed)))
            for located in [list(document.findings())]
            for (_, finding), fixes in zip(located, document.suggestions(located, reasons=False), strict=True)
        ]
        agree = [
            [
                [canonical(fix.text) for fix in fixes[:1]] == [canonical(f.fix)]
                for f, fixes in found
                if f.fix and f.likely == likely
            ]
            for likely in (True, False)
        ]
        shares = [accuracy.percent(f.fix != "" for f, _ in found), accuracy.percent([*agree[0], *agree[1]])]
        table.append([name, len(found), *shares, *map(accuracy.percent, agree)])
    header = ["Errors", "Findings", "Name a fix", "It is the first quick fix", "…with no “perhaps”", "…with “perhaps”"]
    show("Fixes that messages name", header, table)


PARTS = {"inflections": inflections, "forms": forms, "messages": messages}

if __name__ == "__main__":
    bench = options(__doc__, only(PARTS))
    for part in bench.only:
        PARTS[part](bench)
