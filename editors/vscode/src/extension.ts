// The entry point. `server` runs the language server, `locate` chooses it, and `install` provides one.

import * as vscode from "vscode";
import { convertSelection, disable, onDocument, openDictionary, restoreDiacritics } from "./commands";
import { offerCompletions } from "./completion";
import { inviteToInstall } from "./invitation";
import { Server } from "./server";
import { isEnabledAnywhere, setEnabled } from "./settings";
import { showStatus } from "./status";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const current = (server = new Server(context));
  // The client library registers the server's own commands, such as hocak.convert, so these names must differ.
  const commands = {
    "hocak.restoreDiacritics": () => restoreDiacritics(current),
    "hocak.convertSelection": () => convertSelection(current),
    "hocak.openUserDictionary": () => openDictionary(current, "user"),
    "hocak.openProjectDictionary": () => openDictionary(current, "project"),
    "hocak.stopCheckingFile": () => onDocument(current, "hocak.switchOff", "file"),
    "hocak.stopCheckingFolder": () => onDocument(current, "hocak.switchOff", "folder"),
    "hocak.checkAgain": () => onDocument(current, "hocak.switchOn"),
    "hocak.disable": disable,
    "hocak.enable": () => setEnabled(true),
    "hocak.openSettings": () =>
      vscode.commands.executeCommand("workbench.action.openSettings", `@ext:${context.extension.id}`),
    "hocak.installServer": () => current.install(),
    "hocak.restartServer": () => current.restart(true),
    "hocak.showLog": () => current.log.show(),
  };
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(name, run)),
    ...offerCompletions(current),
    ...showStatus(context, current),
    ...inviteToInstall(context, current),
    vscode.workspace.onDidGrantWorkspaceTrust(() => current.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      const switched = isEnabledAnywhere() === (current.state === "off");
      return (switched || change.affectsConfiguration("hocak.server")) && current.restart();
    }),
  );
  void current.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
