// Messages above the editor. Good news goes by itself; a problem or an offer stays until it is closed.

import { button, byId, element } from "./dom";

const BRIEF_MS = 6000;

function show(kind: string, text: string, ...extras: Node[]) {
  const all = byId("notices");
  for (const old of [...all.children]) {
    if (old.classList.contains("brief") || old.firstChild?.textContent === text) old.remove();
  }
  const close = button("icon", () => notice.remove(), "×");
  close.ariaLabel = "Close this message";
  const notice = element("div", `notice ${kind}`, element("p", "", text), ...extras, close);
  all.append(notice);
  return notice;
}

export function notify(text: string, offer?: { label: string; run(): void }) {
  const notice = offer ? show("", text, button("primary", offer.run, offer.label)) : show("brief", text);
  if (!offer) setTimeout(() => notice.remove(), BRIEF_MS);
}

export const warn = (text: string) => void show("problem", text);

/** For what a writer asked for: if it fails, they are told why. */
export const reporting =
  <Given extends unknown[]>(work: (...given: Given) => unknown) =>
  async (...given: Given) => {
    try {
      await work(...given);
    } catch (error) {
      warn(error instanceof Error ? error.message : String(error));
    }
  };
