// The editor, put together from its parts.

import { completionStatus } from "@codemirror/autocomplete";
import { history, historyKeymap, insertNewline, standardKeymap } from "@codemirror/commands";
import { EditorView, keymap, placeholder, tooltips, type ViewUpdate } from "@codemirror/view";
import { client } from "../client";
import { byId } from "../dom";
import { cards, closeCardOnPressOutside, hasCard } from "./card";
import { completion } from "./completion";
import { draft, followOtherTabs, storedText } from "./draft";
import { meaningAtCursor, meaningOnHover } from "./meaning";
import { squiggles } from "./squiggles";

const MARGIN = 8;

/** Tooltips stay clear of the edges and of the row of letters, where a tap must not take a completion. */
function tooltipSpace() {
  const { right, bottom } = document.body.getBoundingClientRect();
  const letters = byId("letters").getBoundingClientRect().top;
  const isBelow = letters > byId("editor").getBoundingClientRect().top;
  return { top: MARGIN, left: MARGIN, right: right - MARGIN, bottom: isBelow ? letters : bottom - MARGIN };
}

export function createEditor(onUpdate: (update: ViewUpdate) => void) {
  const view = new EditorView({
    parent: byId("editor"),
    doc: storedText(),
    extensions: [
      EditorView.updateListener.of((update) => {
        if (update.docChanged) client.follow(update);
        onUpdate(update);
      }),
      draft,
      history(),
      squiggles,
      cards,
      completion,
      meaningAtCursor,
      meaningOnHover((view) => !hasCard(view) && !completionStatus(view.state)),
      // The standard Enter would add and remove spaces, as for code.
      keymap.of([{ key: "Enter", run: insertNewline, shift: insertNewline }, ...standardKeymap, ...historyKeymap]),
      tooltips({ tooltipSpace }),
      placeholder(`Write or paste ${PACK.language} here, or open a document.`),
      EditorView.lineWrapping,
      // The browser's own checker would change words unasked, and it or an extension may send them away.
      EditorView.contentAttributes.of({
        "aria-label": "Your text",
        "data-gramm": "false",
        autocapitalize: "off",
        autocorrect: "off",
        spellcheck: "false",
        tabindex: "0",
        translate: "no",
        lang: PACK.code,
      }),
      // A dropped file is opened, and not pasted.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    ],
  });
  followOtherTabs(view);
  closeCardOnPressOutside(view);
  return view;
}
