// What a list of completions holds, so that it takes no key that was meant as text.
//
// VS Code highlights a list's first row, and gives it Tab and Enter. So our first row is the text as it was typed.
// While that row is highlighted, the keybindings in package.json close the list and let the key type. They know the row
// by VS Code's `suggestionCanResolve`, which is false only for an item whose detail repeats its label. That changes at
// once as the highlight moves, whereas a key of our own would lag behind a quick typist.
//
// The server preselects a word when the typed letters cannot be a whole one. It then comes first, and Tab takes it.
// Such a list is marked complete, so that the next letter empties it at once, and Tab never takes a stale word.

import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

/** A completion as our server sends it. */
export type Offer = lsp.CompletionItem & { textEdit: lsp.TextEdit };

const { Snippet, Text } = vscode.CompletionItemKind;
/** The filter text of a next word, which no letter matches. */
const UNTYPABLE = "\0";

/** For a list that opened by itself. */
export function unaskedList(offers: Offer[], document: vscode.TextDocument, preselected: boolean) {
  const items = offers.map(itemOf);
  const typed = offers[0]!.filterText ?? "";
  if (!preselected) {
    items.unshift(asTyped(typed, rangeOf(offers[0]!)));
  }
  putOnTop(items[0]!, document);
  // A list of next words also ends at the next letter, which leaves that word to VS Code's own lists too.
  return new vscode.CompletionList(items, !preselected && typed !== "");
}

/** For a list that we opened and have nothing for. It keeps the keys safe until it is closed. */
export function idleList(document: vscode.TextDocument, position: vscode.Position): vscode.CompletionList {
  const range = new vscode.Range(document.getWordRangeAtPosition(position)?.start ?? position, position);
  return new vscode.CompletionList([putOnTop(asTyped(document.getText(range), range), document)], true);
}

/** For Ctrl+Space, where VS Code's own words keep their place at the top. */
export function askedList(offers: Offer[]): vscode.CompletionList {
  const items = offers.map(itemOf);
  for (const item of offers[0]!.preselect ? [] : items) {
    Object.assign(item, { sortText: `\uffff${item.sortText}`, filterText: `${item.filterText} ` });
  }
  return new vscode.CompletionList(items, true);
}

function asTyped(typed: string, range: vscode.Range): vscode.CompletionItem {
  const label = typed || "…";
  return { label, detail: label, insertText: typed, filterText: typed || UNTYPABLE, range };
}

function putOnTop(item: vscode.CompletionItem, document: vscode.TextDocument): vscode.CompletionItem {
  // Only a snippet can stand above snippets that the user has put on top.
  const snippets = vscode.workspace.getConfiguration("editor", document).get("snippetSuggestions");
  return Object.assign(item, { kind: snippets === "top" ? Snippet : Text, sortText: " ", preselect: true });
}

function itemOf(offer: Offer): vscode.CompletionItem {
  return {
    label: { label: offer.label, description: offer.detail },
    kind: Text,
    insertText: offer.textEdit.newText,
    range: rangeOf(offer),
    sortText: offer.sortText,
    filterText: offer.filterText ?? UNTYPABLE,
  };
}

function rangeOf({ textEdit: { range } }: Offer): vscode.Range {
  return new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character);
}
