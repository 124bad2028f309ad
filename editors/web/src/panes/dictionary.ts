// My words: the text of a hocak-words.txt, which the desktop's checker reads too.

import { client } from "../client";
import { byId, download, onFileChosen } from "../dom";
import { notify, reporting } from "../notices";
import { Kept } from "../storage";
import { readText } from "../text-files";

const MOST_BYTES = 500_000;
/** A rule that is half typed would get a message. */
const REST_MS = 1200;

const kept = new Kept("words");
const field = byId<HTMLTextAreaElement>("word-list");

function use() {
  field.value = kept.value;
  client.useDictionary(kept.value);
}

/** Returns how many of these lines are new. The old ones all stay. */
export function addWords(lines: string[]) {
  kept.catchUp();
  const old = new Set(["", ...kept.value.split("\n").map((line) => line.trim())]);
  const added = [...new Set(lines.map((line) => line.trim()))].filter((line) => !old.has(line));
  kept.value = `${[kept.value.trimEnd(), ...added].join("\n").trimStart()}\n`;
  use();
  return added.length;
}

async function load(file: File) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is too large for a list of words: the limit is 500 KB.`);
  const added = addWords(readText(file.name, new Uint8Array(await file.arrayBuffer())).split(/\r\n?|\n/));
  notify(`Added ${added} new ${added === 1 ? "line" : "lines"} from ${file.name}.`);
}

export function setUpDictionary() {
  use();
  kept.onChangeElsewhere(use);
  let timer: number | undefined;
  field.addEventListener("input", () => {
    kept.value = field.value;
    clearTimeout(timer);
    timer = setTimeout(() => client.useDictionary(kept.value), REST_MS);
  });
  byId("save-words").addEventListener("click", () => download("hocak-words.txt", kept.value));
  byId("load-words").addEventListener("click", () => byId("words-file").click());
  onFileChosen(byId("words-file"), reporting(load));
}
