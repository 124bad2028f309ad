// The language client: which documents and settings the server gets, and how its messages are shown.

import { ChildProcess } from "node:child_process";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Level, tell } from "./messages";

const LEVELS: Record<number, Level> = { [lsp.MessageType.Error]: "error", [lsp.MessageType.Warning]: "warning" };

export type DocumentState = "checked" | "silent" | "switched-off" | "disabled" | "excluded" | "refused";

/** The notification in which the server says whether a document is being checked, and why. */
export interface DocumentStatus {
  uri: string;
  state: DocumentState;
  message: string;
}

/** The documents that are checked: those in a language that activates the extension. */
export function documentSelector(context: vscode.ExtensionContext): { language: string; scheme: string }[] {
  const events: string[] = context.extension.packageJSON.activationEvents;
  return events
    .flatMap((event) => /^onLanguage:(.+)/.exec(event)?.[1] ?? [])
    .flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
}

export class Client extends lsp.LanguageClient {
  constructor(server: ChildProcess, options: lsp.LanguageClientOptions) {
    super("hocak", "Hoocąk", async () => server, {
      ...options,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue }),
        closed: () => ({ action: lsp.CloseAction.DoNotRestart }),
      },
      middleware: {
        workspace: {
          configuration: ({ items }) => items.map(({ scopeUri }) => chosenSettings(scopeUri)),
          // The library would send the section with its defaults. Null makes the server ask.
          didChangeConfiguration: () =>
            this.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings: null }),
        },
      },
    });
    this.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) => {
      tell(LEVELS[type] ?? "information", `Hoocąk: ${message}`);
    });
  }

  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { hocakStatus: true };
  }

  /** Completion is left to the module `completion`, since the library's would change VS Code's own lists. */
  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!lsp.DynamicFeature.is(feature) || feature.registrationType.method !== lsp.CompletionRequest.method) {
      super.registerFeature(feature);
    }
  }

  /** To the log alone. One crash would otherwise raise several notifications, in the protocol's terms. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

/** The settings that someone has set. The defaults in package.json are only for show: the server has its own. */
function chosenSettings(scopeUri: string | undefined): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration("hocak", scopeUri ? vscode.Uri.parse(scopeUri) : null);
  const chosen = Object.keys(section).flatMap((key) => {
    const layers = section.inspect(key);
    const value = layers?.workspaceFolderValue ?? layers?.workspaceValue ?? layers?.globalValue;
    return value === undefined || key === "server" ? [] : [[key, value]];
  });
  return Object.fromEntries(chosen);
}
