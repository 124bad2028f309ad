// Completions. No item is selected until the writer moves into the list, so Enter and Tab do what they always do.

import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { keymap } from "@codemirror/view";
import type { CompletionList, TextEdit } from "vscode-languageserver-protocol";
import { client, positionOf, spanOf } from "../client";

const MOST_SHOWN = 6;

async function complete({ state, pos, explicit }: CompletionContext) {
  // The next word is offered only on request: a list after every space would be in the way.
  if (!explicit && !/[\p{L}\p{M}'’]/u.test(state.sliceDoc(pos - 1, pos))) return null;
  const list = await client.ask<CompletionList>("textDocument/completion", { position: positionOf(state.doc, pos) });
  const items = list?.items.slice(0, MOST_SHOWN) ?? [];
  if (!items.length) return null;
  const edits = items.map(({ textEdit }) => textEdit as TextEdit);
  return {
    ...spanOf(state.doc, edits[0]!.range),
    // waaks does not match wąąkšik, and the server has ranked them.
    filter: false,
    options: items.map(({ label, detail }, n) => ({ label, detail, apply: edits[n]!.newText })),
  };
}

export const completion = [
  autocompletion({ override: [complete], selectOnOpen: false, icons: false, activateOnTypingDelay: 50 }),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
];
