// Making elements. Text is only ever added as text, never parsed as HTML.

type Child = Node | string | false | undefined;

export const byId = <T extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as T;

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, classes = "", ...children: Child[]) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function button(classes: string, run: (event: MouseEvent) => unknown, ...children: Child[]) {
  const made = element("button", classes, ...children);
  made.type = "button";
  made.addEventListener("click", run);
  return made;
}

/** A word of the pack's language, with the mark that it must have wherever it is shown if no source has it. */
export function word(text: string, attested = true) {
  const written = element("span", "word", text);
  written.lang = PACK.code;
  return element("span", "", written, !attested && " ", !attested && element("span", "unattested", "unattested"));
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function download(name: string, data: BlobPart) {
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Lets the same file be chosen twice in a row. */
export function onFileChosen(input: HTMLInputElement, take: (file: File) => unknown) {
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) take(file);
    input.value = "";
  });
}
