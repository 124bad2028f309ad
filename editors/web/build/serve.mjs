// Serves dist/ to this machine alone, on the first free port from 8000.

import { existsSync } from "node:fs";
import { context } from "esbuild";

if (!existsSync("dist/index.html")) {
  console.error("There is no site yet: run `npm run build` first.");
  process.exit(1);
}
const { port } = await (await context({})).serve({ host: "127.0.0.1", servedir: "dist" });
console.log(`http://127.0.0.1:${port}/`);
