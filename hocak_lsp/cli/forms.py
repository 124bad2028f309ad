"""`hocak-lsp forms`: a verb's forms by person, from any of its forms."""

import argparse

from hocak_lsp.cli.arguments import Run, add_settings, add_words
from hocak_lsp.cli.terminal import BOLD, DIM, GREEN, YELLOW, complain, paint
from hocak_lsp.lookup.forms import Paradigm, verb_forms


def configure(parser: argparse.ArgumentParser) -> None:
    add_words(parser)
    add_settings(parser)
    parser.epilog = (
        "A form that is marked (unattested) was built by rule, and no source has it. If the sources do not show\n"
        "how a verb is conjugated, only the forms that they have are listed. The status is 1 if a word has none."
    )


def run(args: argparse.Namespace) -> int:
    this, tables, missing = Run(args), list[str](), False
    checker = this.project().checker
    for word in args.words:
        paradigms = verb_forms(checker.pack, checker.model, checker.orthography.key(word), checker.spelling.write)
        tables += map(_table, paradigms)
        if not paradigms:
            missing = True
            complain(f"no verb is known to have the form '{word}'")
    if tables:
        print("\n\n".join(tables))
    return this.status() or int(missing)


def _table(paradigm: Paradigm) -> str:
    kind = " ".join(filter(None, ["irregular" * paradigm.irregular, paradigm.verb_class, "verb"]))
    lines = [paint(paradigm.verb, BOLD) + paint(f" “{paradigm.meaning}”" * bool(paradigm.meaning) + f", {kind}", DIM)]
    width = max(len(form.person) for form in paradigm.forms)
    for form in paradigm.forms:
        text = paint(form.text, GREEN) if form.attested else paint(f"{form.text} (unattested)", YELLOW)
        lines.append(f"  {paint(form.person.ljust(width), DIM)}  {text}")
    if not paradigm.verb_class:
        lines.append(
            paint("  The sources do not show how it is conjugated, so these are only the forms that they have.", DIM)
        )
    return "\n".join(lines)
