// Makes the site's files from the page's sources and the engine's archives.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { buildSync } from "esbuild";
import subsetFont from "subset-font";

const FONTS = {
  "sans.woff2": "noto-sans/400Regular/NotoSans_400Regular.ttf",
  "sans-bold.woff2": "noto-sans/600SemiBold/NotoSans_600SemiBold.ttf",
  "serif.woff2": "noto-serif/400Regular/NotoSerif_400Regular.ttf",
};
/** Latin, phonetic letters, combining marks, Greek and punctuation. A letter and its marks must come from one font. */
const GLYPHS = [
  [0x20, 0x3ff],
  [0x1e00, 0x1eff],
  [0x2000, 0x209f],
  [0x25cc, 0x25cc],
];
const ICON_SIZES = [192, 512];

const read = (path) => readFileSync(path, "utf8");
const hashOf = (data) => createHash("sha256").update(data).digest("hex").slice(0, 10);

/** Each file's contents, by its name. */
export async function buildPage(engine) {
  const files = new Map();
  const values = { language: engine.pack.language.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`) };
  const add = (name, data) => {
    files.set((values[name] = name.replace(".", `-${hashOf(data)}.`)), data);
    return values[name];
  };
  const filled = (path) => read(path).replace(/{{(.*?)}}/g, (_, name) => values[name]);
  const packages = new Set(["@expo-google-fonts/noto-sans", "@expo-google-fonts/noto-serif"]);
  const script = (path, constants) => bundle(path, constants, packages);

  // Not .gz, which some hosts would have the browser unpack.
  const ARCHIVES = Object.entries(engine.archives).map(([name, { data, unpacked }]) => ({
    name: add(`${name}.bin`, data),
    size: data.length,
    unpacked,
  }));
  const PYODIDE_INFO = JSON.parse(read("node_modules/pyodide/pyodide-lock.json")).info;
  const WORKER = add("worker.js", script("src/worker/worker.ts", { ARCHIVES, PYODIDE_INFO }));
  add("main.js", script("src/main.ts", { WORKER, PACK: engine.pack }));

  const letters = GLYPHS.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n));
  for (const [name, path] of Object.entries(FONTS)) {
    const font = readFileSync(`node_modules/@expo-google-fonts/${path}`);
    add(name, await subsetFont(font, String.fromCodePoint(...letters), { targetFormat: "woff2" }));
  }
  add("style.css", filled("public/style.css"));

  await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
  const icon = read("public/icon.svg");
  add("icon.svg", icon);
  const icons = ICON_SIZES.map((size) => ({
    src: add(`icon-${size}.png`, new Resvg(icon, { fitTo: { mode: "width", value: size } }).render().asPng()),
    sizes: `${size}x${size}`,
    type: "image/png",
    purpose: "any maskable",
  }));
  const { language } = engine.pack;
  const app = { name: `${language} spelling`, short_name: language, start_url: ".", display: "standalone", icons };
  add("app.webmanifest", JSON.stringify(app));
  add("credits.txt", credits(engine.licences, packages));

  const FILES = [...files.keys()];
  const page = filled("public/index.html");
  files.set("index.html", page);
  files.set("service-worker.js", script("src/service-worker.ts", { FILES, PAGE: `./?${hashOf(page)}` }));
  return files;
}

/** Adds the npm packages that went into it to `packages`. */
function bundle(path, constants, packages) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [path],
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    external: ["node:*", "ws"],
    logLevel: "error",
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const name = /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (name) packages.add(name);
  }
  return outputFiles[0].text;
}

function credits(licences, packages) {
  const fromNpm = [...packages].sort().map((name) => {
    const folder = `node_modules/${name}`;
    const { license, homepage } = JSON.parse(read(`${folder}/package.json`));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [name, texts.map((file) => read(`${folder}/${file}`)).join("\n") || `${license}: ${homepage}`];
  });
  const python = ["Python", "Python Software Foundation License: https://docs.python.org/3/license.html"];
  const ours = ["data/README.md", "data/english/README.md"].map((path) => [path, read(`../../${path}`)]);
  const sections = [...ours, python, ...licences, ...fromNpm].map(([name, text]) => `===== ${name} =====\n\n${text}`);
  // The mark tells a browser the encoding, which a host may not.
  return `\ufeff${sections.join("\n\n")}`;
}
