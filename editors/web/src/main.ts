// The page: an editor that works at once, and a checker that joins it when it has loaded.

import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import type { EditorState } from "@codemirror/state";
import { client, type Listener, type Stage } from "./client";
import { setUpDocuments } from "./documents";
import { byId } from "./dom";
import { openCard } from "./editor/card";
import { original } from "./editor/draft";
import { createEditor } from "./editor/editor";
import { setDiagnostics } from "./editor/squiggles";
import { keepOffline } from "./offline";
import { setUpOptions } from "./options";
import { setUpDictionary } from "./panes/dictionary";
import { listFindings } from "./panes/findings";
import { setUpLookup } from "./panes/lookup";
import { setUpTabs } from "./panes/tabs";
import { setUpRewriting } from "./rewriting";

const NOT_STARTED = "Findings will be listed here once the checker has started.";

let refusal = "";
const waiting: (() => void)[] = [];
const view = createEditor(({ state, docChanged }) => {
  if (docChanged) showChecked(false);
  showState(state);
});

/** Whether the squiggles are those of the present text. Tests and the benchmark wait for it. */
const showChecked = (checked: boolean) => byId("editor").toggleAttribute("data-checked", checked);

function showState(state: EditorState) {
  byId<HTMLButtonElement>("undo").disabled = !undoDepth(state);
  byId<HTMLButtonElement>("redo").disabled = !redoDepth(state);
  byId("file-name").textContent = state.field(original)?.name ?? "";
}

function showStage(stage: Stage) {
  byId("loading").hidden = stage.name !== "loading";
  byId("failed").hidden = stage.name !== "failed";
  if (stage.name === "loading") {
    const downloading = stage.share < 1;
    byId("loading-text").textContent = `${downloading ? "Loading" : "Starting"} the checker. You can write meanwhile.`;
    if (downloading) byId<HTMLProgressElement>("progress").value = stage.share;
    else byId("progress").removeAttribute("value");
  } else if (stage.name === "failed") {
    byId("failure").textContent = stage.downloading
      ? "The checker could not be downloaded. Check your connection."
      : "The checker has stopped. This browser may be too old, or short of memory.";
    view.dispatch({ effects: setDiagnostics.of([]) });
  } else {
    for (const resume of waiting.splice(0)) resume();
    void keepOffline();
  }
  if (stage.name !== "ready") listFindings(view, NOT_STARTED);
}

const listener: Listener = {
  stage: showStage,
  refusal: (message) => (refusal = message),
  diagnostics(found) {
    view.dispatch({ effects: setDiagnostics.of(found) });
    showChecked(true);
    listFindings(view, refusal);
  },
};

void client.start(view, listener);
setUpOptions(view);
setUpDictionary();
setUpTabs();
setUpLookup();
setUpRewriting(view);
setUpDocuments(view, () => new Promise((resume) => waiting.push(resume)));
showState(view.state);

byId("retry").addEventListener("click", () => client.start(view, listener));
byId("undo").addEventListener("click", () => undo(view));
byId("redo").addEventListener("click", () => redo(view));
byId("meaning").addEventListener("click", () => openCard(view, true));
for (const opener of document.querySelectorAll<HTMLElement>("[data-opens]")) {
  opener.addEventListener("click", () => byId<HTMLDialogElement>(opener.dataset.opens!).showModal());
}
// Safari lays a phone's keyboard over the page, where it would cover the row of letters.
visualViewport?.addEventListener("resize", () => {
  const { height, scale } = visualViewport!;
  document.body.style.height = scale === 1 ? `${height}px` : "";
  if (scale === 1) scrollTo(0, 0);
});
view.focus();
