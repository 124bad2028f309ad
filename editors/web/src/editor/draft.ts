// The text, and the file that it came from. Both are stored at each change, shared between tabs, and undone together.

import { invertedEffects, isolateHistory } from "@codemirror/commands";
import { Annotation, EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { del, get, set } from "idb-keyval";
import { warn } from "../notices";
import { cacheName } from "../protocol";
import { Kept } from "../storage";

export const MOST_CHARACTERS = 1_000_000;
export const TOO_LONG = `This page holds up to ${MOST_CHARACTERS.toLocaleString("en")} characters.`;

/** An opened file. The corrected copy is made from its bytes, which are too many to store at each key. */
export interface Original {
  name: string;
  id: number;
  data?: Uint8Array;
}

interface Draft {
  text: string;
  original: Original | null;
}

const kept = new Kept("draft");
const DATA_KEY = `${cacheName()} original`;
const fromElsewhere = Annotation.define<boolean>();
const setOriginal = StateEffect.define<Original | null>();

function stored(): Draft {
  try {
    const { text, original } = JSON.parse(kept.value);
    if (typeof text === "string") return { text, original };
  } catch {
    // Nothing is stored, or what is stored is best shown as it is.
  }
  return { text: kept.value, original: null };
}

export const storedText = () => stored().text;

export const original = StateField.define<Original | null>({
  create: () => stored().original,
  update: (old, { effects }) => effects.reduce((now, effect) => (effect.is(setOriginal) ? effect.value : now), old),
});

export async function bytesOf(file: Original): Promise<Uint8Array | undefined> {
  const found: Original | undefined = file.data ? file : await get(DATA_KEY).catch(() => undefined);
  return found?.id === file.id ? (file.data = found.data) : undefined;
}

export function replaceDraft(view: EditorView, text: string, file: Original | null) {
  view.dispatch({
    changes: { from: 0, to: view.state.doc.length, insert: text },
    selection: { anchor: 0 },
    effects: setOriginal.of(file),
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
}

async function storeBytes(file: Original | null, before: Original | null) {
  if (before) await bytesOf(before); // Undo may want them back.
  try {
    await (file ? set(DATA_KEY, file) : del(DATA_KEY));
  } catch {
    if (file) warn(`This browser could not keep ${file.name}. Save your corrected copy before you close the page.`);
  }
}

/** Only the part that differs is replaced, so that the cursor stays where it is. */
function followOtherTab(view: EditorView) {
  const [old, { text, original: file }] = [view.state.doc.toString(), stored()];
  const shortest = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === text[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  // Never between the halves of a surrogate pair, which the server counts as one.
  if (/[\ud800-\udbff]/.test(old[head - 1] ?? "")) head--;
  if (/[\udc00-\udfff]/.test(old[old.length - tail] ?? "")) tail--;
  view.dispatch({
    changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
    effects: file?.id === view.state.field(original)?.id ? [] : setOriginal.of(file),
    annotations: [fromElsewhere.of(true), Transaction.addToHistory.of(false)],
  });
}

export const followOtherTabs = (view: EditorView) => kept.onChangeElsewhere(() => followOtherTab(view));

export const draft = [
  original,
  invertedEffects.of(({ effects, startState }) =>
    effects.some((effect) => effect.is(setOriginal)) ? [setOriginal.of(startState.field(original))] : [],
  ),
  EditorState.transactionFilter.of((transaction) => {
    if (!transaction.docChanged || transaction.newDoc.length <= MOST_CHARACTERS) return transaction;
    warn(`That would make the text too long. ${TOO_LONG}`);
    return [];
  }),
  EditorView.updateListener.of(({ state, startState, docChanged, transactions }) => {
    const [file, before] = [state.field(original), startState.field(original)];
    if ((!docChanged && file === before) || transactions.every((one) => one.annotation(fromElsewhere))) return;
    kept.value = JSON.stringify({ text: state.doc.toString(), original: file && { name: file.name, id: file.id } });
    if (file !== before) void storeBytes(file, before);
  }),
];
