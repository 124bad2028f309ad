// Opening a file, and saving the corrected copy. The engine reads and writes Word and OpenDocument files.

import type { EditorView } from "@codemirror/view";
import { client } from "./client";
import { byId, download, onFileChosen } from "./dom";
import { bytesOf, MOST_CHARACTERS, original, replaceDraft, TOO_LONG } from "./editor/draft";
import { notify, reporting } from "./notices";
import { READ_DOCUMENT, WRITE_DOCUMENT } from "./protocol";
import { readText, writeText } from "./text-files";

const MOST_BYTES = 20_000_000;

const isOffice = (name: string) => /\.(docx|odt)$/i.test(name);

const mayReplace = (view: EditorView, by: string) =>
  !view.state.doc.length || confirm(`Replace the text on this page with ${by}?`);

async function open(view: EditorView, file: File, started: () => Promise<void>) {
  const { name } = file;
  if (!isOffice(name) && !/\.txt$/i.test(name)) {
    throw new Error(`${name} cannot be opened here. Save it as .docx, .odt or .txt, or paste its text.`);
  }
  if (file.size > MOST_BYTES) throw new Error(`${name} is too large: this page opens files of up to 20 MB.`);
  const data = new Uint8Array(await file.arrayBuffer());
  if (isOffice(name) && !client.ready) {
    notify(`${name} will open as soon as the checker has started.`);
    await started();
  }
  const text = isOffice(name) ? await client.request<string>(READ_DOCUMENT, { name, data }) : readText(name, data);
  if (text.length > MOST_CHARACTERS) throw new Error(`${name} is too long. ${TOO_LONG}`);
  if (!mayReplace(view, name)) return;
  replaceDraft(view, text, { name, data, id: Date.now() });
  if (isOffice(name)) notify("Only the words are shown here. The copy that you save keeps the formatting.");
}

async function save(view: EditorView) {
  const file = view.state.field(original);
  const text = view.state.doc.toString();
  if (!file) return download("draft.txt", text);
  const { name } = file;
  const copy = name.replace(/( corrected)?(\.\w+)$/, " corrected$2");
  const data = await bytesOf(file);
  if (!isOffice(name)) return download(copy, writeText(text, data));
  if (!data) throw new Error(`This browser no longer has ${name}. Use Copy to take your text.`);
  download(copy, await client.request<Uint8Array<ArrayBuffer>>(WRITE_DOCUMENT, { name, data, text }));
}

async function copy(view: EditorView) {
  try {
    await navigator.clipboard.writeText(view.state.doc.toString());
    notify("Copied the whole text.");
  } catch {
    view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } });
    view.focus();
    notify("This browser does not let the page copy. The text is selected, for you to copy.");
  }
}

/** `started` waits for the engine. */
export function setUpDocuments(view: EditorView, started: () => Promise<void>) {
  const take = reporting((file: File) => open(view, file, started));
  byId("open").addEventListener("click", () => byId("document-file").click());
  onFileChosen(byId("document-file"), take);
  byId("save").addEventListener(
    "click",
    reporting(() => save(view)),
  );
  byId("copy").addEventListener("click", () => copy(view));
  byId("new").addEventListener("click", () => {
    byId<HTMLDialogElement>("options").close();
    if (mayReplace(view, "an empty one")) replaceDraft(view, "", null);
    view.focus();
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void take(file);
  });
}
