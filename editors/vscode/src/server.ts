// The server's life: starting, stopping and installing it, and the state that the status item shows.

import { ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Client, documentSelector, DocumentStatus } from "./client";
import { Installer } from "./install";
import { Offer } from "./lists";
import { chosenPath, explainMissing, locate } from "./locate";
import { Button, tell } from "./messages";
import { isEnabledAnywhere } from "./settings";

export type State = "off" | "missing" | "installing" | "starting" | "running" | "stopped";

interface Launch {
  child: ChildProcess;
  client: Client;
  /** Settles, and never fails, once the server is either ready or dead. */
  started: Promise<void>;
  /** By URI. */
  statuses: Map<string, DocumentStatus>;
}

export class Server {
  readonly log = vscode.window.createOutputChannel("Hoocąk");
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.changed.event;
  readonly selector: ReturnType<typeof documentSelector>;
  private readonly installer: Installer;
  /** Whether this window has said that there is no server. */
  hasExplained = false;
  private launch?: Launch;
  private installing = false;
  private launchState: State = "starting";

  constructor(context: vscode.ExtensionContext) {
    this.selector = documentSelector(context);
    this.installer = new Installer(context, this.log);
    const forget = vscode.workspace.onDidCloseTextDocument(({ uri }) => this.launch?.statuses.delete(uri.toString()));
    context.subscriptions.push(this.log, this.changed, forget);
  }

  get state(): State {
    return this.installing ? "installing" : this.launchState;
  }

  /** The active editor, if its document is of a kind that is checked. */
  checkedEditor(): vscode.TextEditor | undefined {
    const editor = vscode.window.activeTextEditor;
    return editor && vscode.languages.match(this.selector, editor.document) ? editor : undefined;
  }

  statusOf(document: vscode.TextDocument): DocumentStatus | undefined {
    return this.launch?.statuses.get(document.uri.toString());
  }

  /** Unless it was `asked` for, a server that was never installed is left for `invitation` to mention. */
  async restart(asked = false): Promise<void> {
    // Another restart may have launched a server while this one waited.
    while (this.launch) {
      await this.stop();
    }
    if (!isEnabledAnywhere()) {
      if (asked) {
        tell("information", "The Hoocąk spell checker is switched off.", "Switch On");
      }
      return this.enter("off");
    }
    const command = locate(this.installer);
    if (!command && (asked || chosenPath())) {
      this.explainMissing();
    }
    this.enter(command ? "starting" : "missing");
    if (command) {
      this.log.appendLine(`Starting ${command.program}`);
      try {
        this.connect(spawn(command.program, command.args, { cwd: this.installer.storage, windowsHide: true }));
      } catch (error) {
        this.fail(error);
      }
    }
  }

  explainMissing(...more: Button[]): void {
    this.hasExplained = true;
    explainMissing(this.installer, ...more);
  }

  async stop(): Promise<void> {
    const launch = this.launch;
    this.launch = undefined;
    // This fails for a server that never answered, which is killed like any other.
    await launch?.client.dispose().catch(() => {});
    launch?.child.kill();
  }

  async install(): Promise<void> {
    if (this.installing) {
      return;
    }
    this.installing = this.hasExplained = true;
    this.changed.fire();
    const installed = await this.installer.install();
    this.installing = false;
    this.changed.fire();
    if (installed && chosenPath()) {
      tell(
        "warning",
        "The Hoocąk server is installed. To use it, clear the setting hocak.server.path.",
        "Open Settings",
      );
    } else if (installed) {
      tell("information", "The Hoocąk spell checker is installed.");
      await this.restart(true);
    }
  }

  /** Runs one of the server's commands. Undefined if that failed, in which case the user has been told why. */
  async execute(command: string, ...values: unknown[]): Promise<unknown> {
    if (!this.launch) {
      await this.restart(true);
    }
    await this.launch?.started;
    try {
      return await this.launch?.client.sendRequest(lsp.ExecuteCommandRequest.type, { command, arguments: values });
    } catch (error) {
      // The server shows the reason for a refusal itself.
      if ((error as lsp.ResponseError).code !== lsp.LSPErrorCodes.RequestFailed) {
        tell("error", `Hoocąk: ${(error as Error).message}`, "Show Log");
      }
      return undefined;
    }
  }

  /** The server's completions, best first. None unless it is running. */
  async complete(document: vscode.TextDocument, position: vscode.Position): Promise<Offer[]> {
    const client = this.state === "running" ? this.launch?.client : undefined;
    const place = client?.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
    const list = place && (await client?.sendRequest(lsp.CompletionRequest.type, place).catch(() => null));
    return (list as { items: Offer[] } | null | undefined)?.items ?? [];
  }

  private connect(child: ChildProcess): void {
    const client = new Client(child, { documentSelector: this.selector, outputChannel: this.log });
    const isCurrent = () => this.launch?.child === child;
    const fail = (reason: unknown) => void (isCurrent() && this.fail(reason));
    const statuses = new Map<string, DocumentStatus>();
    client.onNotification("hocak/status", (status: DocumentStatus) => {
      statuses.set(status.uri, status);
      this.changed.fire();
    });
    const started = once(child, "spawn")
      .then(() => client.start())
      .then(() => void (isCurrent() && this.enter("running")), fail);
    child.on("exit", (code, signal) => fail(`The server ended with ${signal ?? `status ${code}`}.`));
    this.launch = { child, client, started, statuses };
  }

  private fail(reason: unknown): void {
    this.log.appendLine(String(reason));
    void this.stop();
    this.enter("stopped");
    const advice = "If Restart does not help, Install sets up a fresh copy.";
    tell("error", `The Hoocąk spell checker has stopped. ${advice}`, "Restart", "Install", "Show Log");
  }

  private enter(state: State): void {
    this.launchState = state;
    this.changed.fire();
  }
}
