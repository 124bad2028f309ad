// Gathers what runs in the worker: Python, the libraries, our package and its packs.
//
// Each part is one gzipped archive, since a school's host may not compress. An archive is the length of its index in
// four bytes, the index as JSON ([path, size] for each file), and then the files. src/worker/archives.ts reads it.

import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const PYODIDE = "node_modules/pyodide";
const MAIN_PACK = "hocak_lsp/bundled/hoocak/pack.bin";
/** What the page never loads. */
const UNUSED = [
  /^bin\/|\.(pyi|pxd|h|a)$/,
  /^numpy\/(.*\/)?(tests|random|fft|f2py|testing|polynomial|include|_pyinstaller)\//,
  /^hocak_lsp\/(cli|training|packs\/export)\//,
  /^hocak_lsp\/bundled\/hoocak\/(?!pack\.bin)/,
];
/** A file goes into the first part that it matches. A visitor downloads again only the parts that an update changes. */
const PARTS = {
  english: /^hocak_lsp\/bundled\/english\/pack\.bin/,
  pack: /^hocak_lsp\/bundled\/hoocak\//,
  server: /^(hocak_lsp\/|host\.|orjson\.)/,
  python: /^(pyodide\.asm\.wasm|python_stdlib\.zip)$/,
  libraries: /^(?!pack\.json|[^/]*\.dist-info\/)/,
};

const python = (args, env) =>
  execFileSync(process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3"), args, {
    stdio: "inherit",
    env: { ...process.env, ...env },
  });
const pip = (...args) => python(["-m", "pip", "--quiet", "--disable-pip-version-check", ...args]);
const install = (target, ...args) =>
  pip("install", "--no-compile", "--no-warn-conflicts", "--root-user-action=ignore", "--target", target, ...args);

const filesOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, "/"))
    .sort();

/** The archives by name, the pack's description and the libraries' licences. `scratch` is an empty folder. */
export async function buildEngine(scratch, { wheel, pack }) {
  const site = join(scratch, "site");
  const { info } = JSON.parse(readFileSync(`${PYODIDE}/pyodide-lock.json`));
  wheel ??= buildWheel(scratch);
  const platform = [`--platform=pyemscripten_${info.abi_version}_wasm32`, `--python-version=${info.python}`];
  // pip would hold `requires-python` against the Python that it runs on.
  const asListed = ["--only-binary=:all:", "--no-deps", "--ignore-requires-python"];
  install(site, ...platform, ...asListed, "--requirement", "python/requirements.txt", wheel);
  if (pack) {
    install(join(scratch, "native"), wheel);
    python(["build/compile_pack.py", pack, join(site, MAIN_PACK)], { PYTHONPATH: join(scratch, "native") });
  }
  for (const path of filesOf(site)) {
    if (UNUSED.some((pattern) => pattern.test(path))) rmSync(join(site, path));
  }
  for (const name of ["host.py", "orjson.py"]) copyFileSync(`python/${name}`, join(site, name));
  copyFileSync(`${PYODIDE}/pyodide.asm.wasm`, join(site, "pyodide.asm.wasm"));

  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/site", site);
  pyodide.runPython(readFileSync("build/precompile.py", "utf8"));

  const files = filesOf(site);
  const partOf = (path) => Object.keys(PARTS).find((name) => PARTS[name].test(path));
  const members = (name) => files.filter((path) => partOf(path) === name);
  return {
    archives: Object.fromEntries(Object.keys(PARTS).map((name) => [name, archive(site, members(name))])),
    pack: JSON.parse(readFileSync(join(site, "pack.json"))),
    licences: files
      .filter((path) => /\.dist-info\/.*(LICEN[CS]E|COPYING)/.test(path))
      .map((path) => [path, readFileSync(join(site, path), "utf8")]),
  };
}

function buildWheel(scratch) {
  pip("wheel", "--no-deps", "--wheel-dir", scratch, "../..");
  return join(scratch, readdirSync(scratch)[0]);
}

function archive(folder, paths) {
  const contents = paths.map((path) => readFileSync(join(folder, path)));
  const index = Buffer.from(JSON.stringify(paths.map((path, n) => [path, contents[n].length])));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(index.length);
  const whole = Buffer.concat([length, index, ...contents]);
  return { data: gzipSync(whole, { level: 9 }), unpacked: whole.length };
}
