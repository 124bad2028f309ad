// The commands that work on text and dictionaries. The server does the work; these only ask and open.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { tell } from "./messages";
import { Server } from "./server";
import { setEnabled } from "./settings";

const SYSTEMS = [
  { system: "auto", label: "Find out which", description: "tries each system that is not experimental" },
  { system: "plain", label: "Plain letters", description: "today's spelling without its diacritics" },
  { system: "nebraska", label: "Nebraska", description: "macrons for long vowels" },
  { system: "miner", label: "Miner", description: "the Winnebago Field Lexicon" },
  { system: "radin", label: "Radin (experimental)" },
  { system: "dieterle", label: "Dieterle (experimental)" },
  { system: "gospels", label: "The 1907 gospels (experimental)" },
  { system: "syllabary", label: "Syllabary (experimental)", description: "Ba-Be-Bi-Bo, in Latin letters" },
  { system: "legacy-font", label: "Legacy font (experimental)", description: "\\ for an ogonek, ` or ~ for a caron" },
];

export async function restoreDiacritics(server: Server): Promise<void> {
  await convert(server, async () => "plain");
}

export async function convertSelection(server: Server): Promise<void> {
  const placeHolder = "Which spelling is the text in now?";
  await convert(server, async () => (await vscode.window.showQuickPick(SYSTEMS, { placeHolder }))?.system);
}

export async function openDictionary(server: Server, scope: "user" | "project"): Promise<void> {
  const uri = server.checkedEditor()?.document.uri.toString() ?? null;
  const file = await server.execute("hocak.dictionaryPath", scope, uri);
  if (typeof file === "string") {
    await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
  }
}

/** Runs a command of the server on the active document. */
export async function onDocument(server: Server, command: string, ...values: unknown[]): Promise<void> {
  const editor = server.checkedEditor();
  if (!editor) {
    return tell("information", "Open a text document first.");
  }
  await server.execute(command, editor.document.uri.toString(), ...values);
}

export async function disable(): Promise<void> {
  await setEnabled(false);
  // The status item goes too, so this is the last chance to show the way back.
  tell("information", "The spell checker is off. The command Hoocąk: Switch On brings it back.", "Switch On");
}

/** Converts every selection or, if there is none, the whole document. */
async function convert(server: Server, chooseSystem: () => Promise<string | undefined>): Promise<void> {
  const editor = server.checkedEditor();
  if (!editor) {
    return tell("information", "Open a text document first, and select the Hoocąk to convert.");
  }
  const system = await chooseSystem();
  if (!system) {
    return;
  }
  const { document, selections } = editor;
  const selected = selections.filter((selection) => !selection.isEmpty);
  const whole = document.validateRange(new vscode.Range(0, 0, document.lineCount, 0));
  const ranges = (selected.length ? selected : [whole]).map(({ start, end }) =>
    lsp.Range.create(start.line, start.character, end.line, end.character),
  );
  await server.execute("hocak.convert", document.uri.toString(), ranges, system);
}
