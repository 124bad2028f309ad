// Plain text files, as people save them.

const MARKS = { "255,254": "utf-16le", "254,255": "utf-16be" } as Record<string, string>;

function decode(data: Uint8Array) {
  return new TextDecoder(MARKS[data.subarray(0, 2).join()] ?? "utf-8", { fatal: true, ignoreBOM: true }).decode(data);
}

export function readText(name: string, data: Uint8Array) {
  try {
    const text = decode(data).replace(/^\ufeff/, "");
    if (!text.includes("\0")) return text;
  } catch {
    // The message is the same.
  }
  throw new Error(`${name} is not Unicode text. Save it as UTF-8, and try again.`);
}

/** With the byte order mark and the line ends of the file that it came from. */
export function writeText(text: string, original?: Uint8Array) {
  const old = original ? decode(original) : "";
  return (old.startsWith("\ufeff") ? "\ufeff" : "") + text.replaceAll("\n", /\r\n?|\n/.exec(old)?.[0] ?? "\n");
}
