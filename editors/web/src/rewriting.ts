// The buttons that change many words at once: restoring diacritics, converting, and the sure fixes.

import type { EditorView } from "@codemirror/view";
import type { CodeAction, TextDocumentEdit } from "vscode-languageserver-protocol";
import { CHANGED, client, rangeOf } from "./client";
import { byId, capitalised } from "./dom";
import { notify, reporting } from "./notices";
import { DRAFT } from "./protocol";

/** The selection or, with none, the whole text. */
function convert(view: EditorView, system: string) {
  const { doc, selection } = view.state;
  const { from, to } = selection.main.empty ? { from: 0, to: doc.length } : selection.main;
  return client.execute("hocak.convert", DRAFT.uri, rangeOf(doc, from, to), system);
}

async function fixAll(view: EditorView) {
  const context = { diagnostics: [], only: ["source.fixAll"] };
  const asked = { textDocument: DRAFT, range: rangeOf(view.state.doc, 0, 0), context };
  const [offered] = await client.request<CodeAction[]>("textDocument/codeAction", asked);
  const edit = offered && (await client.request<CodeAction>("codeAction/resolve", offered)).edit;
  const count = (edit?.documentChanges?.[0] as TextDocumentEdit | undefined)?.edits.length;
  if (!count) return notify("No fix is sure enough. Choose each one yourself.");
  if (!client.apply(edit!)) throw new Error(CHANGED);
  notify(`Fixed ${count} ${count === 1 ? "word" : "words"}. Undo takes that back.`);
}

/** Shows that it is at work, and is not started twice. */
function onPress(id: string, work: () => Promise<unknown>) {
  const pressed = byId(id);
  pressed.addEventListener("click", async () => {
    if (pressed.ariaDisabled === "true") return;
    pressed.ariaDisabled = "true";
    await reporting(work)();
    pressed.ariaDisabled = null;
  });
}

export function setUpRewriting(view: EditorView) {
  const systems = byId<HTMLSelectElement>("system");
  for (const name of new Set([...Object.keys(PACK.spellings), ...PACK.systems])) {
    const remark = PACK.experimental.includes(name) ? " (experimental)" : "";
    systems.add(new Option(capitalised(name.replaceAll("-", " ")) + remark, name));
  }
  onPress("restore", () => convert(view, "plain"));
  onPress("fix-all", () => fixAll(view));
  onPress("convert", () => {
    byId<HTMLDialogElement>("options").close();
    return convert(view, systems.value);
  });
}
