// The list of all findings.

import type { EditorView } from "@codemirror/view";
import { button, byId, element, word } from "../dom";
import { goTo } from "../editor/card";
import { findings } from "../editor/squiggles";
import { foldPanes } from "./tabs";

const AT_ONCE = 100;
const REST_MS = 150;
const NONE = "Nothing is flagged. The checker can miss errors, so read it over too.";
const NO_TEXT = "Words that may be misspelled will be listed here.";

let shown = AT_ONCE;
let timer: number | undefined;
let listed = "";

/** `unchecked` says why there are none, if that is not to the text's credit. */
export function listFindings(view: EditorView, unchecked: string) {
  clearTimeout(timer);
  timer = setTimeout(() => render(view, unchecked), REST_MS);
}

function render(view: EditorView, unchecked: string) {
  const { doc } = view.state;
  const all = findings(view.state);
  byId("count").textContent = all.length ? String(all.length) : "";
  byId("fix-all").hidden = all.every(({ guessed }) => guessed);
  byId("no-findings").textContent = all.length ? "" : unchecked || (doc.length ? NONE : NO_TEXT);

  // Most keys change nothing in the list, and drawing it takes as long as the check.
  const state = JSON.stringify([all.slice(0, shown).map((one) => [one.title, one.reason]), all.length > shown]);
  if (state === listed) return;
  listed = state;
  const rows = all.slice(0, shown).map(({ title, reason, guessed }, n) => {
    const open = () => {
      foldPanes();
      const now = findings(view.state)[n];
      if (now) goTo(view, now.from, true);
    };
    const parts = [
      word(title.replace(" (unattested)", ""), !title.endsWith("(unattested)")),
      element("span", "label", reason),
    ];
    return element("li", "", button(guessed ? "finding guessed" : "finding", open, ...parts));
  });
  const showMore = () => {
    shown += AT_ONCE;
    render(view, unchecked);
    byId("finding-list").children[rows.length]?.querySelector("button")?.focus();
  };
  if (all.length > shown) rows.push(element("li", "", button("choice", showMore, "Show more")));
  byId("finding-list").replaceChildren(...rows);
}
