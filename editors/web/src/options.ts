// The writer's choices, which are the server's settings.

import type { EditorView } from "@codemirror/view";
import { client } from "./client";
import { byId, capitalised } from "./dom";
import { showLetters } from "./editor/letters";
import { Kept } from "./storage";

export function setUpOptions(view: EditorView) {
  const spellings = Object.keys(PACK.spellings);
  const [spelling, completion] = [new Kept("spelling"), new Kept("completion")];
  const [menu, box] = [byId<HTMLSelectElement>("spelling"), byId<HTMLInputElement>("completion")];
  for (const name of spellings) menu.add(new Option(capitalised(name), name));
  menu.parentElement!.hidden = spellings.length < 2;

  const use = () => {
    menu.value = spellings.includes(spelling.value) ? spelling.value : spellings[0]!;
    box.checked = completion.value !== "off";
    showLetters(view, PACK.spellings[menu.value]!);
    client.configure({ spelling: menu.value, completion: box.checked });
  };
  const choose = (option: Kept, value: string) => {
    option.value = value;
    use();
  };
  menu.addEventListener("change", () => choose(spelling, menu.value));
  box.addEventListener("change", () => choose(completion, box.checked ? "on" : "off"));
  spelling.onChangeElsewhere(use);
  completion.onChangeElsewhere(use);
  use();
}
