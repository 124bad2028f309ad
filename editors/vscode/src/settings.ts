// The setting that switches the extension off, which it has to know before any server runs.

import * as vscode from "vscode";

const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;

export function isEnabled(uri: vscode.Uri | undefined): boolean {
  return vscode.workspace.getConfiguration("hocak", uri ?? null).get("enabled") !== false;
}

export function isEnabledAnywhere(): boolean {
  return isEnabled(undefined) || (vscode.workspace.workspaceFolders ?? []).some(({ uri }) => isEnabled(uri));
}

/** Changes the level of the settings that decides for the active document: the user's, unless a nearer one is set. */
export async function setEnabled(enabled: boolean): Promise<void> {
  const section = vscode.workspace.getConfiguration("hocak", vscode.window.activeTextEditor?.document.uri ?? null);
  const { workspaceFolderValue, workspaceValue } = section.inspect("enabled") ?? {};
  const level = workspaceValue === undefined ? Global : Workspace;
  await section.update("enabled", enabled, workspaceFolderValue === undefined ? level : WorkspaceFolder);
}
