// The server's diagnostics as marks, which move with the text until the next ones come.

import { StateEffect, StateField, type EditorState } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type { Diagnostic } from "vscode-languageserver-protocol";
import { spanOf } from "../client";

export interface Finding {
  from: number;
  to: number;
  /** The word and its likeliest fix: `hąp → hąąp`. */
  title: string;
  reason: string;
  /** It is no error, but a word that a conversion had to guess. */
  guessed: boolean;
}

export const setDiagnostics = StateEffect.define<Diagnostic[]>();

function mark(state: EditorState, { range, message, code }: Diagnostic) {
  const { from, to } = spanOf(state.doc, range);
  const guessed = code === "guessed";
  const attributes: Record<string, string> = guessed ? {} : { "aria-invalid": "spelling" };
  return Decoration.mark({ class: guessed ? "guess" : "squiggle", attributes, message, guessed }).range(from, to);
}

export const squiggles = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { changes, effects, startState }) {
    const found = effects.find((effect) => effect.is(setDiagnostics))?.value as Diagnostic[] | undefined;
    return found
      ? Decoration.set(
          found.map((diagnostic) => mark(startState, diagnostic)),
          true,
        )
      : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Those that touch a stretch of the text, in order. */
export function findings(state: EditorState, start = 0, end = state.doc.length) {
  const found: Finding[] = [];
  state.field(squiggles).between(start, end, (from, to, { spec }) => {
    const [title, ...reason] = spec.message.split(": ");
    found.push({ from, to, title, reason: reason.join(": "), guessed: spec.guessed });
  });
  return found.sort((a, b) => a.from - b.from);
}
