// What a word means, from the server's hover: under the pointer, and in a line for the word at the cursor.

import { EditorView, hoverTooltip, type ViewUpdate } from "@codemirror/view";
import type { Hover, MarkupContent } from "vscode-languageserver-protocol";
import { client, positionOf } from "../client";
import { byId, element, word } from "../dom";
import { findings } from "./squiggles";

/** The line waits for a pause, so that it neither flickers nor keeps the server from the next key. */
const REST_MS = { typing: 700, moving: 120 };

export async function explain(view: EditorView, at: number) {
  const hover = await client.ask<Hover | null>("textDocument/hover", { position: positionOf(view.state.doc, at) });
  const [written, ...lines] = hover ? (hover.contents as MarkupContent).value.split("\n") : [];
  return written ? { written, lines } : null;
}

/** Each line is a label, a colon and what it labels. An indented one is about the line before. */
export function account(lines: string[]) {
  const rows = lines.map((line) => {
    const [, label, rest] = /^\s*([^:]*:(?: |$))?(.*)$/s.exec(line)!;
    return element("p", line.startsWith(" ") ? "indented" : "", label && element("span", "label", label), rest);
  });
  return element("div", "account", ...rows);
}

/** `isQuiet` says whether something else is being shown. */
export const meaningOnHover = (isQuiet: (view: EditorView) => boolean) =>
  hoverTooltip(
    async (view, at) => {
      const wanted = matchMedia("(hover: hover)").matches && isQuiet(view) && !findings(view.state, at, at).length;
      const found = wanted && (await explain(view, at));
      if (!found || !isQuiet(view)) return null;
      const dom = element("div", "card", element("p", "heading", word(found.written)), account(found.lines));
      const { from, to } = view.state.wordAt(at) ?? { from: at, to: at };
      return { pos: from, end: to, create: () => ({ dom }) };
    },
    { hoverTime: 600, hideOnChange: true, hideOn: (transaction) => Boolean(transaction.selection) },
  );

let timer: number | undefined;

export const meaningAtCursor = EditorView.updateListener.of(({ view, docChanged, selectionSet }: ViewUpdate) => {
  if (!docChanged && !selectionSet) return;
  const line = byId<HTMLButtonElement>("meaning");
  line.hidden = true;
  clearTimeout(timer);
  const mine = (timer = setTimeout(
    async () => {
      const found = await explain(view, view.state.selection.main.head);
      if (!found || mine !== timer) return;
      line.replaceChildren(
        word(found.written),
        " ",
        element("span", "label", found.lines[0]?.replace(/^Meaning: /, "")),
      );
      line.hidden = false;
    },
    docChanged ? REST_MS.typing : REST_MS.moving,
  ));
});
