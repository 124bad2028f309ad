// When our completions are shown, with no change to when VS Code shows its own. `lists` has what they look like.
//
// VS Code asks its providers in ranks, and stops at the first rank that has anything. So there are two of ours:
// - Where VS Code opens a list anyway, we join it in the lowest rank, beside its words and behind Emmet and the like.
// - After a space, and where it opens none as you type (Markdown), we open our own, once the server has something.
//   We answer that in the highest rank, to keep VS Code's words out, and close it when the server has no more.

import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";
import { askedList, idleList, Offer, unaskedList } from "./lists";
import { Server } from "./server";

const { executeCommand } = vscode.commands;
const { Invoke, TriggerCharacter } = vscode.CompletionTriggerKind;
const LETTER = /^[\p{L}\p{M}'’]\p{M}*$/u;
/** Milliseconds. A little longer than VS Code takes to ask by itself. */
const GRACE = 25;
/** Milliseconds. If the server takes longer, the list is opened first, and VS Code waits for it unseen. */
const PATIENCE = 150;

export function offerCompletions(server: Server): vscode.Disposable[] {
  const lists = new Lists(server);
  return [
    vscode.languages.registerCompletionItemProvider(server.selector, { provideCompletionItems: lists.own }, " "),
    vscode.languages.registerCompletionItemProvider("*", { provideCompletionItems: lists.joined }),
    vscode.commands.registerCommand("hocak.listEverything", lists.listEverything),
    vscode.workspace.onDidChangeTextDocument(lists.onEdit),
    vscode.window.onDidChangeTextEditorSelection(lists.onSelection),
    vscode.window.onDidChangeActiveTextEditor(() => lists.leaveWord()),
  ];
}

type Provide = vscode.CompletionItemProvider["provideCompletionItems"];

class Lists {
  /** The server's last answer, which serves both our look ahead and VS Code's request. */
  private answer?: { place: string; offers: Promise<Offer[]> };
  /** Where VS Code last asked us. */
  private askedAt?: string;
  /** Who opened the list for the word at the cursor. */
  private opener?: "us" | "editor";
  /** What brought the cursor here. */
  private lastAct: "letter" | "edit" | "move" = "move";
  private versionAtSelection = 0;
  /** How many lists that we called for are on their way. */
  private opening = 0;
  private marked = false;

  constructor(private readonly server: Server) {}

  readonly own: Provide = async (document, position, token, context) => {
    const { triggerKind } = context;
    if (misleadsEmmet(document, position)) {
      return this.joined(document, position, token, context);
    }
    const afterSpace = triggerKind === TriggerCharacter;
    const calledFor = this.opening > 0 && this.opener !== "editor";
    if (triggerKind === Invoke && !calledFor && !this.hasOwnList(document)) {
      return undefined;
    }
    const late = this.lastAct !== "letter" && !textBefore(document, position).endsWith(" ");
    this.setOpener("us");
    const list = late ? undefined : await this.list(document, position, false);
    if (token.isCancellationRequested || (list && this.opener === "us")) {
      return list;
    }
    if (this.opener === "us") {
      this.setOpener(undefined);
    }
    if (afterSpace) {
      return undefined;
    }
    // Given nothing, VS Code would go on to its own words and snippets.
    void this.closeOnceShown(document);
    return idleList(document, position);
  };

  readonly joined: Provide = (document, position, _, { triggerKind }) => {
    if (document !== this.server.checkedEditor()?.document) {
      return undefined;
    }
    this.setOpener("editor");
    return this.list(document, position, triggerKind === Invoke && this.lastAct === "move" && !this.opening);
  };

  /** Ctrl+Space, where our own list would be in its way. */
  readonly listEverything = async (): Promise<void> => {
    this.leaveWord();
    await reopen(false);
  };

  readonly onEdit = async ({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): Promise<void> => {
    const [change, ...others] = contentChanges;
    if (!change || document !== this.server.checkedEditor()?.document) {
      return;
    }
    const inWord = change.text ? LETTER.test(change.text) : this.opener !== undefined;
    if (!inWord || others.length || reason) {
      if (this.hasOwnList(document) && change.text !== " " && change.text.trim() === "") {
        void this.close(); // One that is still on its way would live on after this Tab, with snippets in it.
      }
      return this.leaveWord("edit");
    }
    this.lastAct = "letter";
    const position = change.range.start.translate(0, change.text.length);
    const place = placeOf(document, position);
    const isDue = () => this.lastAct === "letter" && place === placeOf(document, position) && place !== this.askedAt;
    await pause(GRACE);
    const mayOpen = this.opener === "editor" || mayOpenOwnList(document) || misleadsEmmet(document, position);
    const answer = mayOpen && isDue() ? this.offers(document, position) : Promise.resolve([]);
    // Opening a list takes the focus, so it must not wait until the writer may have left the editor.
    if (!(await Promise.race([answer, pause(PATIENCE)])) && isDue()) {
      await this.open(() => executeCommand("editor.action.triggerSuggest", { auto: true }));
    }
    const offers = await answer;
    if (isDue() && offers.length) {
      await this.open(() => reopen(true));
    } else if (isDue() && this.hasOwnList(document)) {
      await this.close();
    }
    if (isDue()) {
      await this.markPreselected(undefined);
    }
  };

  readonly onSelection = ({ textEditor }: vscode.TextEditorSelectionChangeEvent): void => {
    if (textEditor === vscode.window.activeTextEditor) {
      if (textEditor.document.version === this.versionAtSelection) {
        this.leaveWord();
      }
      this.versionAtSelection = textEditor.document.version;
    }
  };

  leaveWord(act: "edit" | "move" = "move"): void {
    this.lastAct = act;
    this.setOpener(undefined);
    void this.markPreselected(undefined);
  }

  private async list(document: vscode.TextDocument, position: vscode.Position, asked: boolean) {
    const place = (this.askedAt = placeOf(document, position));
    const offers = await this.offers(document, position);
    const preselected = !asked && offers[0]?.preselect === true && place === placeOf(document, position);
    await this.markPreselected(preselected ? document : undefined);
    return offers.length === 0 ? undefined : asked ? askedList(offers) : unaskedList(offers, document, preselected);
  }

  private offers(document: vscode.TextDocument, position: vscode.Position): Promise<Offer[]> {
    const place = placeOf(document, position);
    if (this.answer?.place !== place || this.lastAct === "move") {
      this.answer = { place, offers: this.server.complete(document, position) };
    }
    return this.answer.offers;
  }

  /** Whether the list is ours alone, in a document where VS Code would have none. */
  private hasOwnList(document: vscode.TextDocument): boolean {
    return this.opener === "us" && !opensLists(document);
  }

  private async open(trigger: () => Thenable<unknown>): Promise<void> {
    this.opening++;
    await Promise.resolve(trigger()).finally(() => this.opening--);
  }

  private async close(): Promise<void> {
    this.setOpener(undefined);
    await Promise.all([executeCommand("hideSuggestWidget"), this.markPreselected(undefined)]);
  }

  /** VS Code can close only a list that it has shown, which waits for other providers, and it does not say when. */
  private async closeOnceShown(document: vscode.TextDocument): Promise<void> {
    const { version } = document;
    for (const wait of [0, 20, 80, 200, 700]) {
      await pause(wait);
      if (this.opener || document.version !== version) {
        return;
      }
      await this.close();
    }
  }

  /** For the keybindings. It names the language, so that they keep out of the other text boxes of the window. */
  private async markPreselected(document: vscode.TextDocument | undefined): Promise<void> {
    if (document || this.marked) {
      this.marked = document !== undefined;
      await executeCommand("setContext", "hocak.preselectedIn", document ? [document.languageId] : []);
    }
  }

  private setOpener(opener: Lists["opener"]): void {
    if (opener !== this.opener) {
      this.opener = opener;
      void executeCommand("setContext", "hocak.ownList", opener === "us");
    }
  }
}

function placeOf(document: vscode.TextDocument, { line, character }: vscode.Position): string {
  return [document.uri, document.version, line, character].join(" ");
}

function textBefore(document: vscode.TextDocument, position: vscode.Position): string {
  const start = position.with({ character: Math.max(0, position.character - 50) });
  return document.getText(new vscode.Range(start, position));
}

/** Emmet reads only ASCII, and would take the k of hinųk for the tag kbd. There our list goes above its own. */
function misleadsEmmet(document: vscode.TextDocument, position: vscode.Position): boolean {
  const beyondAscii = /(?![\0-\x7f])[\p{L}\p{M}]['’a-zA-Z]*$/u;
  return document.languageId === "html" && opensLists(document) && beyondAscii.test(textBefore(document, position));
}

async function reopen(auto: boolean): Promise<void> {
  // Sent together, so that no key comes between them.
  await Promise.all([executeCommand("hideSuggestWidget"), executeCommand("editor.action.triggerSuggest", { auto })]);
}

/** Whether VS Code opens a list as you type prose. */
function opensLists(document: vscode.TextDocument): boolean {
  const setting = vscode.workspace.getConfiguration("editor", document).get<unknown>("quickSuggestions");
  const forProse = typeof setting === "object" ? ((setting as { other?: unknown } | null)?.other ?? true) : setting;
  return ![false, "off", "inline"].includes(forProse as string);
}

/** Only where it is a language's default that no list opens. A user who switched them off is obeyed. */
function mayOpenOwnList(document: vscode.TextDocument): boolean {
  const editor = vscode.workspace.getConfiguration("editor", document);
  const layers = editor.inspect("quickSuggestions");
  const chosen = layers?.workspaceFolderLanguageValue ?? layers?.workspaceLanguageValue ?? layers?.globalLanguageValue;
  const byDefault = layers?.defaultLanguageValue !== undefined && chosen === undefined;
  return byDefault && !opensLists(document) && editor.get("suggest.showWords") !== false;
}
