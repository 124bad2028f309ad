// The language client: starts the worker, keeps the server's copy of the text in step, and applies its edits.
// Nothing here holds up typing. What comes back for a text that has since changed is dropped.

import type { Text } from "@codemirror/state";
import { isolateHistory } from "@codemirror/commands";
import type { EditorView, ViewUpdate } from "@codemirror/view";
import * as lsp from "vscode-languageserver-protocol/browser";
import { notify, warn } from "./notices";
import { DICTIONARY_PATH, DRAFT, FAILED, PROGRESS, WRITE_DICTIONARY } from "./protocol";

export type Stage = { name: "loading"; share: number } | { name: "ready" } | { name: "failed"; downloading: boolean };

export interface Listener {
  stage(stage: Stage): void;
  diagnostics(found: lsp.Diagnostic[]): void;
  /** Why the text is not checked, or nothing. */
  refusal(message: string): void;
}

export const CHANGED = "The text changed meanwhile, so nothing was done. Try again.";

const CAPABILITIES: lsp.ClientCapabilities = {
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
  textDocument: {
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
      dataSupport: true,
      resolveSupport: { properties: ["edit"] },
    },
  },
  experimental: { hocakStatus: true },
};

export function positionOf(doc: Text, offset: number): lsp.Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export const rangeOf = (doc: Text, from: number, to: number) => ({
  start: positionOf(doc, from),
  end: positionOf(doc, to),
});

export function spanOf(doc: Text, { start, end }: lsp.Range) {
  const offset = ({ line, character }: lsp.Position) => doc.line(line + 1).from + character;
  return { from: offset(start), to: offset(end) };
}

export class Client {
  ready = false;
  private version = 0;
  private connection?: lsp.MessageConnection;
  private settings: object = {};
  private dictionary = "";
  private view!: EditorView;

  /** Also after a failure. */
  async start(view: EditorView, listener: Listener) {
    this.view = view;
    listener.stage({ name: "loading", share: 0 });
    const worker = new Worker(WORKER, { type: "module" });
    const connection = lsp.createMessageConnection(
      new lsp.BrowserMessageReader(worker),
      new lsp.BrowserMessageWriter(worker),
    );
    const fail = ({ downloading }: { downloading: boolean }) => {
      worker.terminate();
      connection.dispose();
      this.ready = false;
      listener.stage({ name: "failed", downloading });
    };
    worker.addEventListener("error", (event) => fail({ downloading: !event.message }));
    connection.onNotification(FAILED, fail);
    connection.onNotification(PROGRESS, ({ share }) => listener.stage({ name: "loading", share }));
    connection.onNotification("textDocument/publishDiagnostics", ({ version, diagnostics }) => {
      if (version === this.version) listener.diagnostics(diagnostics);
    });
    connection.onNotification("hocak/status", ({ state, message }) => {
      listener.refusal(state === "checked" ? "" : message);
    });
    connection.onNotification("window/showMessage", ({ type, message }: lsp.ShowMessageParams) => {
      const text = message
        .replace(/^hocak-lsp: | in the selection/g, "")
        .replaceAll(`${DICTIONARY_PATH}:`, "My words, line ");
      (type === lsp.MessageType.Info ? notify : warn)(text);
    });
    connection.onRequest("workspace/applyEdit", ({ edit }) => ({ applied: this.apply(edit) }));
    connection.listen();
    try {
      await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: CAPABILITIES });
    } catch {
      return; // `fail` has told of it.
    }
    this.connection = connection;
    this.ready = true;
    this.send("initialized", {});
    this.configure(this.settings);
    this.useDictionary(this.dictionary);
    const text = view.state.doc.toString();
    this.send("textDocument/didOpen", { textDocument: { ...DRAFT, languageId: "text", version: this.version, text } });
    listener.stage({ name: "ready" });
  }

  follow({ changes, startState }: ViewUpdate) {
    const contentChanges: lsp.TextDocumentContentChangeEvent[] = [];
    changes.iterChanges((from, to, _from, _to, text) => {
      contentChanges.push({ range: rangeOf(startState.doc, from, to), text: text.toString() });
    });
    // From the last to the first, so that each range is one of the old text.
    contentChanges.reverse();
    this.send("textDocument/didChange", { textDocument: { ...DRAFT, version: ++this.version }, contentChanges });
  }

  configure(settings: object) {
    this.settings = settings;
    this.send("workspace/didChangeConfiguration", { settings });
  }

  useDictionary(text: string) {
    this.dictionary = text;
    this.send(WRITE_DICTIONARY, { text });
    this.send("workspace/didChangeWatchedFiles", { changes: [{ uri: `file://${DICTIONARY_PATH}`, type: 2 }] });
  }

  async request<Result>(method: string, params: object): Promise<Result> {
    if (!this.ready) throw new Error("The checker has not started yet. Try again when it has.");
    return this.connection!.sendRequest<Result>(method, params).catch((error) => {
      if (error.code === lsp.LSPErrorCodes.ContentModified) error.message = CHANGED;
      throw error;
    });
  }

  /** For what is shown unasked, or is of no use once the text has changed: null in place of any failure. */
  async ask<Result>(method: string, params: object): Promise<Result | null> {
    const version = this.version;
    const result = await this.request<Result>(method, { textDocument: DRAFT, ...params }).catch(() => null);
    return version === this.version ? result : null;
  }

  /** The server tells the writer itself of the failures that it foresees. */
  async execute(command: string, ...given: unknown[]) {
    await this.request("workspace/executeCommand", { command, arguments: given }).catch((error) => {
      if (![lsp.LSPErrorCodes.RequestFailed, lsp.LSPErrorCodes.ContentModified].includes(error.code)) throw error;
    });
  }

  /** As one step of undo. False if the text is no longer the one that the edit was made for. */
  apply(edit: lsp.WorkspaceEdit) {
    const [{ textDocument, edits }] = edit.documentChanges as [lsp.TextDocumentEdit];
    if (textDocument.version !== this.version) return false;
    const { doc } = this.view.state;
    const changes = (edits as lsp.TextEdit[]).map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText }));
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    return true;
  }

  private send(method: string, params: object) {
    if (this.ready) void this.connection!.sendNotification(method, params);
  }
}

export const client = new Client();
