// Which program is the server: the one in the settings, else the one that we installed, else the one on PATH.
//
// Invariant: an untrusted workspace has no say. VS Code hides its `hocak.server.path` (restrictedConfigurations in
// package.json), and here a relative path from the user's own settings is not followed into it.

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { Installer, SERVER_ARGUMENTS } from "./install";
import { Button, tell } from "./messages";
import { commandName, programs, WINDOWS } from "./programs";

export interface Command {
  program: string;
  args: string[];
}

/** Undefined if there is no server. */
export function locate(installer: Installer): Command | undefined {
  const chosen = chosenPath();
  const python = chosen ? undefined : installer.python();
  if (python) {
    if (installer.isOutdated()) {
      tell("information", "The Hoocąk extension has brought a new version of its server.", "Update");
    }
    return { program: python, args: SERVER_ARGUMENTS };
  }
  const program = resolve(chosen || "hocak-lsp");
  return program ? { program, args: [] } : undefined;
}

/** Tells the user what to do when `locate` finds nothing. */
export function explainMissing(installer: Installer, ...more: Button[]): void {
  const chosen = chosenPath();
  if (chosen) {
    const where = vscode.workspace.isTrusted ? "" : " outside this untrusted workspace";
    const advice = "Correct the setting hocak.server.path, or clear it.";
    tell("error", `The Hoocąk server was not found${where}: ${chosen}. ${advice}`, "Open Settings");
  } else {
    const guided = "Choose Install to set it up, which downloads a few Python libraries.";
    const byHand = `Or run this in a terminal: pip install "${installer.wheel}"`;
    const text = `The Hoocąk spell checker's server is not installed. ${guided} ${byHand}`;
    tell("warning", text, "Install", ...more, "Open Settings");
  }
}

/** The setting, without the quotation marks that Explorer's "Copy as path" adds. */
export function chosenPath(): string {
  const setting = vscode.workspace.getConfiguration("hocak").get("server.path");
  return typeof setting === "string" ? setting.trim().replace(/^"(.*)"$/, "$1") : "";
}

function resolve(written: string): string | undefined {
  if (written === path.basename(written)) {
    return programs((name) => name === commandName(written))[0];
  }
  const file = written.replace(/^~(?=[\\/])/, () => os.homedir()).replace(/^\$\{workspaceFolder\}/, ".");
  const roots = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
  const files = path.isAbsolute(file) ? [file] : roots.map((root) => path.join(root.uri.fsPath, file));
  return files.flatMap((name) => (WINDOWS ? [`${name}.exe`, name] : [name])).find(fs.existsSync);
}
