// The three panes. On a narrow screen they share it with the editor, and stay folded away until one is chosen.

import { byId } from "../dom";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

export const foldPanes = () => byId("panes").classList.remove("open");

export function showPane(name: string) {
  for (const tab of tabs) {
    const pane = tab.getAttribute("aria-controls")!;
    tab.ariaSelected = String(pane === name);
    tab.tabIndex = pane === name ? 0 : -1;
    byId(pane).hidden = pane !== name;
  }
  byId("panes").classList.add("open");
}

export function setUpTabs() {
  tabs.forEach((tab, n) => {
    tab.addEventListener("click", () => {
      if (tab.ariaSelected === "true" && byId("panes").classList.contains("open")) foldPanes();
      else showPane(tab.getAttribute("aria-controls")!);
    });
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
      const next = step && tabs.at((n + step) % tabs.length);
      if (!next) return;
      next.focus();
      next.click();
    });
  });
}
