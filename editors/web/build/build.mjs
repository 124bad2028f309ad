// Writes the whole site to dist/.
//
//   --pack DIR     a pack that `hocak-lsp build` made, in place of the bundled one
//   --wheel FILE   this project's wheel, if it is built already

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildEngine } from "./engine.mjs";
import { buildPage } from "./page.mjs";

const { values } = parseArgs({ options: { pack: { type: "string" }, wheel: { type: "string" } } });
// npm runs a script in the package's folder, wherever it was called from.
const given = Object.entries(values).map(([name, path]) => [name, resolve(process.env.INIT_CWD ?? ".", path)]);

const scratch = mkdtempSync(join(tmpdir(), "hocak-web-"));
try {
  const files = await buildPage(await buildEngine(scratch, Object.fromEntries(given)));
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  for (const [name, data] of files) writeFileSync(join("dist", name), data);
  const size = [...files.values()].reduce((sum, data) => sum + Buffer.byteLength(data), 0);
  console.log(`${resolve("dist")}: ${files.size} files, ${(size / 1e6).toFixed(1)} MB`);
} catch (error) {
  if (!error.status) throw error;
  process.exitCode = error.status; // Python has said what is wrong.
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
