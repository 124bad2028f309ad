// What is kept on the device. Each change is written at once, so a crash loses nothing, and other tabs follow it.

import { byId } from "./dom";
import { cacheName } from "./protocol";

const unsaved = new Set<Kept>();

export class Kept {
  private readonly key: string;
  private text: string;
  private readonly listeners: ((text: string) => void)[] = [];

  constructor(name: string) {
    this.key = `${cacheName()} ${name}`;
    this.text = this.stored() ?? "";
    // A tab that was asleep may have missed the event.
    for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, () => this.catchUp());
  }

  get value() {
    return this.text;
  }

  set value(text: string) {
    this.text = text;
    try {
      localStorage.setItem(this.key, text);
      unsaved.delete(this);
    } catch {
      unsaved.add(this);
    }
    byId("unsaved").hidden = !unsaved.size;
  }

  onChangeElsewhere(listener: (text: string) => void) {
    this.listeners.push(listener);
  }

  catchUp() {
    const text = this.stored();
    // What could not be stored is here alone, and must not give way to an older copy.
    if (text === null || text === this.text || unsaved.has(this)) return;
    this.text = text;
    for (const listener of this.listeners) listener(text);
  }

  private stored() {
    try {
      return localStorage.getItem(this.key);
    } catch {
      return null;
    }
  }
}

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
