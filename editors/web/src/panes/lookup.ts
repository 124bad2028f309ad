// Looking up a word of either language: its entries, and a verb's forms.

import { client } from "../client";
import { byId, element, word } from "../dom";
import { reporting } from "../notices";
import { DRAFT } from "../protocol";
import { showPane } from "./tabs";

interface Entry {
  word: string;
  description: string;
  sources: string[];
}

interface Verb {
  verb: string;
  meaning: string;
  conjugated: boolean;
  forms: { person: string; text: string; attested: boolean }[];
}

const input = byId<HTMLInputElement>("query");

function formsOf({ verb, meaning, conjugated, forms }: Verb) {
  const rows = forms.map(({ person, text, attested }) =>
    element("tr", "", element("th", "", person), element("td", "", word(text, attested))),
  );
  const note = conjugated
    ? forms.some(({ attested }) => !attested) && "An unattested form was built by rule, and no source has it."
    : "The sources do not show how it is conjugated, so these are only the forms that they have.";
  const summary = element("summary", "", "Forms of ", word(verb), meaning && ` “${meaning}”`);
  return element("details", "", summary, element("table", "", ...rows), note && element("p", "label", note));
}

async function search() {
  const query = input.value.trim();
  if (!query) return byId("entries").replaceChildren();
  const { entries, verbs } = await client.request<{ entries: Entry[]; verbs: Verb[] }>("hocak/lookup", {
    ...DRAFT,
    query,
  });
  // Homonyms have an entry each, and their forms come after the last.
  const rows = entries.map((entry, n) =>
    element(
      "div",
      "entry",
      element("p", "", word(entry.word), ` ${entry.description}`),
      element("p", "label", entry.sources.join(", ")),
      ...verbs.filter(({ verb }) => entries.findLastIndex((other) => other.word === verb) === n).map(formsOf),
    ),
  );
  byId("entries").replaceChildren(
    ...(rows.length ? rows : [element("p", "hint", `The sources have no entry for “${query}”.`)]),
  );
}

export function lookUp(query: string) {
  input.value = query;
  showPane("lookup");
  input.focus();
  void reporting(search)();
}

export function setUpLookup() {
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    void reporting(search)();
  });
}
