// When to offer the install unasked: once in a window, beside a document that may be Hoocąk, until told not to.

import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { looksLikeHoocak } from "./letters";
import { isEnabled } from "./settings";
import { Server } from "./server";

const PROJECT_FILES = ["hocak.toml", "hocak-words.txt"];
/** Milliseconds after the last key, so that half a word is not judged. */
const LULL = 1000;
/** How many characters are read at a time, and how many lines round the cursor. */
const SAMPLE = 200_000;
const NEARBY = 2000;

export function inviteToInstall(context: vscode.ExtensionContext, server: Server): vscode.Disposable[] {
  // A file, because VS Code in a browser would keep its own memory in that one browser.
  const declined = path.join(context.globalStorageUri.fsPath, "do-not-offer-the-install");
  let timer: NodeJS.Timeout | undefined;
  const consider = () => {
    const editor = server.checkedEditor();
    const open = server.state === "missing" && !server.hasExplained && editor && isEnabled(editor.document.uri);
    if (open && !fs.existsSync(declined) && (isInProject(editor.document.uri) || looksLikeHoocak(sampleOf(editor)))) {
      server.explainMissing("Don't Ask Again");
    }
  };
  return [
    server.onDidChangeState(consider),
    vscode.window.onDidChangeActiveTextEditor(consider),
    vscode.workspace.onDidChangeTextDocument(() => {
      clearTimeout(timer);
      timer = setTimeout(consider, LULL);
    }),
    vscode.commands.registerCommand("hocak.declineInstall", () => fs.writeFileSync(declined, "")),
  ];
}

function sampleOf({ document, selection }: vscode.TextEditor): string {
  const { line } = selection.active;
  const lines = new vscode.Range(Math.max(0, line - NEARBY), 0, line + NEARBY, 0);
  return document.getText(lines).slice(0, SAMPLE);
}

/** Whether one of our files is in or above its folder. An unsaved document is in the workspace's first. */
function isInProject(uri: vscode.Uri): boolean {
  const folder = uri.scheme === "file" ? path.dirname(uri.fsPath) : vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder !== undefined && holdsProject(folder);
}

function holdsProject(folder: string): boolean {
  const parent = path.dirname(folder);
  const here = PROJECT_FILES.some((name) => fs.existsSync(path.join(folder, name)));
  return here || (parent !== folder && holdsProject(parent));
}
