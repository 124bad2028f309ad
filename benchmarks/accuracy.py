"""Score a spell-checking language server on text that it was not built from. Prints percentages as JSON.

python -m benchmarks.accuracy FOLDER [--only check,mixed,english,complete,convert] -- SERVER COMMAND...

Every diagnostic counts, whatever its severity. top1 and top5 are shares of all errors: an error that is
not flagged is not fixed.
"""

import argparse
import json
import math
import random
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.cases import KINDS, WORD, bare, canonical, digraphs, misspell, plain, rows, sentences, unstressed
from benchmarks.client import Editor

PAGE = 100  # lines in a document


class Outcome(NamedTuple):
    meant: str
    caught: bool
    rank: float
    """Of the right fix, from 1; infinite if it was not offered."""


def percent(answers):
    answers = list(answers)
    return round(100 * sum(answers) / len(answers), 1)


def pages(items):
    return [items[first : first + PAGE] for first in range(0, len(items), PAGE)]


def checked(command, lines):
    """(editor, document, that line's diagnostics) for each line, from a fresh server."""
    with Editor(command, pull=True) as editor:
        for page in pages(lines):
            uri = editor.open("\n".join(page) + "\n")
            found = editor.diagnostics(uri)
            for number in range(len(page)):
                yield editor, uri, [d for d in found if d["range"]["start"]["line"] == number]
            editor.close(uri)


def span(diagnostic):
    return diagnostic["range"]["start"]["character"], diagnostic["range"]["end"]["character"]


def overlaps(flagged, start, end):
    return flagged[0] < end and flagged[1] > start


def covering(diagnostics, start, end):
    return [d for d in diagnostics if overlaps(span(d), start, end)]


def served(command, cases):
    """A server as an engine: for each case, the spans flagged on its line and the fixes of the first on its error."""
    lines = [case[0] for case in cases]
    for (_, start, end, meant), (editor, uri, found) in zip(cases, checked(command, lines), strict=True):
        hits = covering(found, start, end) if meant else []
        yield [span(d) for d in found], editor.fixes(uri, hits[0]) if hits else []


def outcomes(engine, *rounds):
    """Whether each correct word was flagged; and each error's word meant, whether it was flagged, and its fix's rank.

    Each round is a list of (line, start, end, meant), for one server. With meant None, start to end is correct text.
    The engine is a server's command, or a function of a round that answers as `served` does.
    """
    alarms, errors = [], []
    for cases in rounds:
        answers = engine(cases) if callable(engine) else served(engine, cases)
        for (line, start, end, meant), (spans, fixes) in zip(cases, answers, strict=True):
            if meant is None:
                alarms += [any(overlaps(s, *word.span()) for s in spans) for word in WORD.finditer(line, start, end)]
                continue
            hits = [s for s in spans if overlaps(s, start, end)]
            # To replace half of a split word does not mend it.
            mends = hits and (" " not in line[start:end] or hits[0] == (start, end))
            ranks = (n for n, fix in enumerate(fixes, 1) if mends and canonical(fix) == canonical(meant))
            errors.append(Outcome(meant, bool(hits), next(ranks, math.inf)))
    return alarms, errors


def score(command, *rounds):
    alarms, errors = outcomes(command, *rounds)
    shares = {
        "caught": [error.caught for error in errors],
        "top1": [error.rank <= 1 for error in errors],
        "top5": [error.rank <= 5 for error in errors],
        "false_alarms": alarms,
    }
    return {name: percent(share) for name, share in shares.items() if share}


def alternating(correct, misspelled):
    """Two rounds in which correct and misspelled lines alternate, so both are judged on the same pages."""
    return [
        [
            (wrong or right) if n % 2 == side else right
            for n, (right, wrong) in enumerate(zip(correct, misspelled, strict=True))
        ]
        for side in (0, 1)
    ]


def one_error(lines, kind, seed):
    return [next(misspell([line], kind, f"{seed} {n}"), None) for n, line in enumerate(lines)]


def correct_cases(lines):
    return [(line, 0, len(line), None) for line in lines]


def rounds_of(lines, kind, seed):
    return alternating(correct_cases(lines), one_error(lines, kind, seed))


def score_kind(command, lines, kind, seed):
    return score(command, *rounds_of(lines, kind, seed))


def check(folder, command, seed):
    lines = sentences(folder)
    scores = {name: score_kind(command, lines, kind, seed) for name, kind in KINDS.items()}
    return {
        "mean": {key: round(sum(s[key] for s in scores.values()) / len(scores), 1) for key in scores["plain"]},
        **scores,
    }


def mixed(folder, command, seed):
    """A Hoocąk sentence and its translation on one line, as on a lesson sheet. False alarms are on the English."""
    pairs = [
        (unstressed(r["hoocak"]).replace("(", "").replace(")", ""), r["english"]) for r in rows(folder / "glossed.tsv")
    ]
    correct = [(f"{h} {e}", len(h), len(f"{h} {e}"), None) for h, e in pairs]
    errors = one_error([h for h, _ in pairs], plain, seed)
    return score(
        command,
        *alternating(
            correct, [case and (f"{case[0]} {e}", *case[1:]) for case, (_, e) in zip(errors, pairs, strict=True)]
        ),
    )


def english(folder, command, _seed):
    """People's real misspellings, each in a frame that shows only that the line is English, on pages with Hoocąk."""
    frame = "This is the word that they wrote: "
    pairs = rows(folder / "english-misspellings.tsv")
    lines = [(frame + r["typed"], len(frame), len(frame) + len(r["typed"]), r["meant"]) for r in pairs]
    hoocak = [("hinųk, wąąkšik, šųųk", 0, 0, None)]
    return score(command, [case for n, line in enumerate(lines) for case in hoocak * (n % 9 == 0) + [line]])


def complete(folder, command, seed):
    """Is the word among the first five completions, before its first letter and after three plain letters?"""
    rng, scores = random.Random(seed), {}
    for name, letters in (("next_word", 0), ("three_letters", 3)):
        hits = []
        with Editor(command, pull=True) as editor:
            for line in map(unstressed, sentences(folder)):
                if words := [w for w in WORD.finditer(line) if (len(w[0]) > 4 if letters else w.start())]:
                    word = rng.choice(words)
                    typed = line[: word.start()] + plain(word[0][:letters])
                    uri = editor.open(typed)
                    hits.append(canonical(word[0]) in map(canonical, editor.completions(uri, 0, len(typed))[:5]))
                    editor.close(uri)
        scores[name] = percent(hits)
    return scores


def converted(command, system, given, meant):
    text = subprocess.run(
        [*command, "convert", "--from", system, "-"],
        input="\n".join(given) + "\n",
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout
    right = []
    for got, want in zip(text.splitlines(), meant, strict=True):
        words = [canonical(w) for w in WORD.findall(got)]
        right += [words[i : i + 1] == [canonical(w)] for i, w in enumerate(WORD.findall(want))]
    return percent(right)


def unchanged(line):
    return line


def convert(folder, command, _seed):
    """The share of words that come out right when a whole text is converted."""
    lines, pairs = [unstressed(s) for s in sentences(folder)], rows(folder / "older-spellings.tsv")
    scores = {
        kind.__name__: converted(command, "plain", [kind(line) for line in lines], lines)
        for kind in (plain, bare, digraphs, unchanged)
    }
    return scores | {"older": converted(command, "auto", [r["older"] for r in pairs], [r["modern"] for r in pairs])}


if __name__ == "__main__":
    parts = {part.__name__: part for part in (check, mixed, english, complete, convert)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default=",".join(parts))
    parser.add_argument("--seed", type=int, default=1)
    split = sys.argv.index("--") if "--" in sys.argv else parser.error("give the server's command after --")
    args = parser.parse_args(sys.argv[1:split])
    for name in args.only.split(","):
        print(json.dumps({name: parts[name](args.folder, sys.argv[split + 1 :], args.seed)}), flush=True)
