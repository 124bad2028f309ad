// The row of keys for the letters that an English keyboard lacks.

import type { EditorView } from "@codemirror/view";
import { button, byId } from "../dom";

const isMark = (key: string) => /^\p{M}/u.test(key);

/** A mark joins the letter before it. */
function type(view: EditorView, key: string) {
  const { from, to } = view.state.selection.main;
  const before = view.state.sliceDoc(Math.max(0, from - 8), from);
  const letter = isMark(key) ? (/\p{L}\p{M}*$/u.exec(before)?.[0] ?? "") : "";
  const insert = (letter + key).normalize();
  const start = from - letter.length;
  const selection = { anchor: start + insert.length };
  view.dispatch({ changes: { from: start, to, insert }, selection, userEvent: "input.type", scrollIntoView: true });
  view.focus();
}

export function showLetters(view: EditorView, keys: string[]) {
  const shift = byId("shift");
  const label = (key: string) => (isMark(key) ? `◌${key}` : shift.ariaPressed === "true" ? key.toUpperCase() : key);
  const setShift = (on: boolean) => {
    shift.ariaPressed = String(on);
    buttons.forEach((made, n) => (made.textContent = label(keys[n]!)));
  };
  const buttons = keys.map((key) =>
    button("key", (event) => {
      const text = event.shiftKey || shift.ariaPressed === "true" ? key.toUpperCase() : key;
      const field = document.activeElement;
      if (field?.matches("input[type=search], textarea")) {
        const input = field as HTMLInputElement;
        input.setRangeText(text, input.selectionStart!, input.selectionEnd!, "end");
        input.dispatchEvent(new Event("input"));
      } else type(view, text);
      setShift(false);
    }),
  );
  shift.onclick = () => setShift(shift.ariaPressed !== "true");
  setShift(false);
  byId("letters").replaceChildren(...buttons, shift);
  // The focus stays where the writer is typing, and so a phone's keyboard stays up.
  byId("letters").onmousedown = (event) => event.preventDefault();
}
