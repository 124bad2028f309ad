// The card under a word: its ranked fixes, what else can be done with it, and its meaning.
// A tap opens it and leaves the focus in the text, so no key that is typed next can choose a fix.

import { Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { CodeAction } from "vscode-languageserver-protocol";
import { client, rangeOf } from "../client";
import { button, capitalised, element, word } from "../dom";
import { reporting } from "../notices";
import { addWords } from "../panes/dictionary";
import { lookUp } from "../panes/lookup";
import { account, explain } from "./meaning";
import { findings, type Finding } from "./squiggles";

const ADD = "hocak.addToProjectDictionary";
const KEEP = "hocak.keepGuesses";
const INVOKED = 1;

const setCard = StateEffect.define<Tooltip | null>();

const card = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    for (const effect of effects) if (effect.is(setCard)) return effect.value;
    return docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

export const hasCard = (view: EditorView) => Boolean(view.state.field(card));

function close(view: EditorView) {
  if (!hasCard(view)) return false;
  view.dispatch({ effects: setCard.of(null) });
  view.focus();
  return true;
}

export function closeCardOnPressOutside(view: EditorView) {
  addEventListener("pointerdown", ({ target }) => {
    if (hasCard(view) && !view.dom.contains(target as Node)) view.dispatch({ effects: setCard.of(null) });
  });
}

/** Null for an action that is about files and folders. */
function buttonFor(view: EditorView, { title, edit, command, isPreferred }: CodeAction) {
  const closing = (run: () => unknown) =>
    reporting(() => {
      close(view);
      return run();
    });
  if (edit) {
    const apply = closing(() => client.apply(edit));
    const [, text, unattested] = /^Change to “(.*)”( \(unattested\))?$/s.exec(title) ?? [];
    if (!text) return button("choice", apply, title.replace(" in this file", ""));
    return button(isPreferred ? "fix best" : "fix", apply, word(text, !unattested));
  }
  const given = command?.arguments ?? [];
  if (command?.command === ADD)
    return button(
      "choice",
      closing(() => addWords(given[1])),
      "Add to my words",
    );
  if (command?.command !== KEEP) return null;
  return button(
    "choice",
    closing(() => client.execute(KEEP, ...given)),
    title.replace(" in this file", ""),
  );
}

/** The reason is about one fix, which is named if a wider search has put another first. */
function heading({ title, reason }: Finding, first?: CodeAction) {
  const fix = title.split(" → ")[1];
  return !fix || first?.title.replace(/[“”]/g, "") === `Change to ${fix}` ? capitalised(reason) : `${title}: ${reason}`;
}

function moveFocus(dom: HTMLElement, event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  if (!step) return;
  const stops = [...dom.querySelectorAll<HTMLElement>("button, summary")];
  stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
  event.preventDefault();
}

/** For the word at the cursor. */
export async function openCard(view: EditorView, focus: boolean) {
  const { doc, selection } = view.state;
  const at = selection.main.head;
  const [finding] = findings(view.state, at, at);
  const context = { diagnostics: [], triggerKind: INVOKED, only: [finding ? "quickfix" : "refactor.rewrite"] };
  const [actions, found] = await Promise.all([
    client.ask<CodeAction[]>("textDocument/codeAction", { range: rangeOf(doc, at, at), context }),
    explain(view, at),
  ]);
  if (!actions || !(finding || found) || view.state.doc !== doc || view.state.selection.main.head !== at) return;

  const buttons = actions.flatMap((action) => buttonFor(view, action) ?? []);
  const ofKind = (kind: string) => buttons.filter((made) => made.classList.contains(kind));
  const written = finding ? doc.sliceString(finding.from, finding.to) : found!.written;
  const lines = account(found?.lines.filter((line) => !line.startsWith("Flagged:")) ?? []);
  const search = () => {
    close(view);
    lookUp(written);
  };
  const dom = element(
    "div",
    "card",
    element("p", "heading", finding ? heading(finding, actions[0]) : word(written)),
    finding ? element("div", "fixes", ...ofKind("fix")) : lines,
    element("div", "choices", ...ofKind("choice"), !finding && button("choice", search, "Look up")),
    finding && lines.hasChildNodes() && element("details", "", element("summary", "", "Meaning and sources"), lines),
  );
  dom.role = "dialog";
  dom.ariaLabel = `About ${written}`;
  dom.addEventListener("keydown", (event) => (event.key === "Escape" ? close(view) : moveFocus(dom, event)));
  view.dispatch({ effects: setCard.of({ pos: finding?.from ?? at, create: () => ({ dom, offset: { x: 0, y: 6 } }) }) });
  // It is off the screen until the next frame, and cannot take the focus there.
  if (focus) requestAnimationFrame(() => dom.querySelector("button")?.focus({ preventScroll: true }));
}

export function goTo(view: EditorView, at: number, focus: boolean) {
  view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { y: "center" }) });
  void openCard(view, focus);
}

function goToNext(view: EditorView) {
  const all = findings(view.state);
  const next = all.find(({ from }) => from > view.state.selection.main.head) ?? all[0];
  if (next) goTo(view, next.from, true);
  return true;
}

export const cards = [
  card,
  Prec.high(
    keymap.of([
      { key: "Mod-.", run: (view) => (void openCard(view, true), true) },
      { key: "Mod-,", run: goToNext },
      { key: "F8", run: goToNext },
      { key: "Escape", run: close },
    ]),
  ),
  EditorView.domEventHandlers({
    click(event, view) {
      if (!(event.target as Element).closest(".squiggle, .guess") || !view.state.selection.main.empty) return;
      // After a tap, the cursor may not have moved yet.
      view.dispatch({ selection: { anchor: view.posAtCoords({ x: event.clientX, y: event.clientY }, false) } });
      void openCard(view, false);
    },
  }),
];
