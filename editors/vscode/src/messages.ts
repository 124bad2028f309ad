// Notifications, with buttons that run commands.

import * as vscode from "vscode";

const BUTTONS = {
  Install: ["hocak.installServer"],
  Update: ["hocak.installServer"],
  "Don't Ask Again": ["hocak.declineInstall"],
  "Switch On": ["hocak.enable"],
  Restart: ["hocak.restartServer"],
  "Show Log": ["hocak.showLog"],
  "Open Settings": ["workbench.action.openSettings", "hocak.server.path"],
} satisfies Record<string, [string, ...unknown[]]>;

const SHOW = {
  error: vscode.window.showErrorMessage,
  warning: vscode.window.showWarningMessage,
  information: vscode.window.showInformationMessage,
};

export type Level = keyof typeof SHOW;
export type Button = keyof typeof BUTTONS;

/** Shows text as text. VS Code would make `[label](command:name)` a link, and a message may quote a workspace's file. */
export function tell(level: Level, text: string, ...buttons: Button[]): void {
  void SHOW[level](text.replaceAll("](", "] ("), ...buttons).then((button) => {
    if (button) {
      const [command, ...values] = BUTTONS[button];
      return vscode.commands.executeCommand(command, ...values);
    }
  });
}
