// What the page and its worker say to each other besides LSP. The worker answers the `page/` methods itself.

/** The dictionary is beside the draft, which tells the server that this text is meant to be checked. */
export const DICTIONARY_PATH = "/page/hocak-words.txt";
export const DRAFT = { uri: "file:///page/draft.txt" };

export const PROGRESS = "page/progress";
export const FAILED = "page/failed";
export const WRITE_DICTIONARY = "page/writeDictionary";
export const READ_DOCUMENT = "page/readDocument";
export const WRITE_DOCUMENT = "page/writeDocument";

/** One for each copy of the site on a host. The service worker uses it too. */
export const cacheName = () => `hocak ${new URL(".", location.href).pathname}`;
