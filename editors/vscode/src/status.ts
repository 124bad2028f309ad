// The status item: whether the active document is being checked and, if not, why. A click opens a menu of commands.

import * as vscode from "vscode";
import { DocumentState } from "./client";
import { Server, State } from "./server";
import { isEnabled } from "./settings";

const MENU = "hocak.showMenu";
const UNREADY: Record<Exclude<State, "running" | "off">, { text: string; tooltip: string; command: string }> = {
  missing: {
    text: "$(circle-slash) Hoocąk: no server",
    tooltip: "Spelling is not being checked. Click to install the spell checker",
    command: "hocak.restartServer",
  },
  stopped: {
    text: "$(error) Hoocąk: stopped",
    tooltip: "Click to restart the spell checker",
    command: "hocak.restartServer",
  },
  installing: { text: "$(sync~spin) Hoocąk: installing", tooltip: "Click for the log", command: "hocak.showLog" },
  starting: { text: "$(sync~spin) Hoocąk: starting", tooltip: "Click for the log", command: "hocak.showLog" },
};
const TEXTS: Record<DocumentState, string> = {
  checked: "$(check) Hoocąk",
  silent: "$(eye) Hoocąk: none found",
  "switched-off": "$(circle-slash) Hoocąk: off here",
  disabled: "$(circle-slash) Hoocąk: off",
  excluded: "$(circle-slash) Hoocąk: excluded",
  refused: "$(warning) Hoocąk: not checked",
};

const WATCHED: DocumentState[] = ["checked", "silent"];
/** The commands that suit only some states of the document. The menu has all the others always. */
const ONLY_WHEN: Record<string, DocumentState[]> = {
  "hocak.restoreDiacritics": WATCHED,
  "hocak.convertSelection": WATCHED,
  "hocak.stopCheckingFile": [...WATCHED, "refused"],
  "hocak.stopCheckingFolder": [...WATCHED, "refused"],
  "hocak.checkAgain": ["switched-off"],
  "hocak.enable": [],
};

export function showStatus(context: vscode.ExtensionContext, server: Server): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Hoocąk";
  let shown: string | undefined;
  const update = () => {
    const document = server.checkedEditor()?.document;
    const look = document && isEnabled(document.uri) ? lookOf(server, document) : undefined;
    if (shown !== (shown = JSON.stringify(look))) {
      Object.assign(item, look)[look ? "show" : "hide"]();
      void vscode.commands.executeCommand("setContext", "hocak.checking", look !== undefined);
    }
  };
  return [
    item,
    server.onDidChangeState(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update), // Also when a document's language is changed.
    vscode.workspace.onDidChangeTextDocument(update),
    vscode.workspace.onDidChangeConfiguration(update),
    vscode.commands.registerCommand(MENU, () => showMenu(context, server)),
  ];
}

function lookOf(server: Server, document: vscode.TextDocument): Partial<vscode.StatusBarItem> | undefined {
  if (server.state !== "running") {
    return server.state === "off" ? undefined : UNREADY[server.state];
  }
  const status = server.statusOf(document);
  if (!status) {
    return { text: "Hoocąk", tooltip: "Click for commands", command: MENU };
  }
  if (status.state === "silent" && document.lineCount === 1 && document.lineAt(0).isEmptyOrWhitespace) {
    return { text: TEXTS.checked, tooltip: "Any Hoocąk that you type will be checked.", command: MENU };
  }
  return { text: TEXTS[status.state], tooltip: status.message, command: MENU };
}

async function showMenu(context: vscode.ExtensionContext, server: Server): Promise<void> {
  const document = server.checkedEditor()?.document;
  const status = document && server.statusOf(document);
  const commands: { command: string; title: string }[] = context.extension.packageJSON.contributes.commands;
  const choices = commands
    .filter(({ command }) => ONLY_WHEN[command]?.includes(status?.state ?? "checked") ?? true)
    .map(({ command, title }) => ({ command, label: title }));
  const choice = await vscode.window.showQuickPick(choices, { placeHolder: status?.message });
  if (choice) {
    await vscode.commands.executeCommand(choice.command);
  }
}
