// Starts Python, and passes messages between the page and the language server. See python/host.py.

import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { DICTIONARY_PATH, FAILED, PROGRESS, READ_DOCUMENT, WRITE_DICTIONARY, WRITE_DOCUMENT } from "../protocol";
import { DownloadError, loadArchives, release, type Files } from "./archives";

const REQUEST_FAILED = -32803;
/** Python takes its own copy of all that is in these files' archives. */
const COPIED = /(pack\.bin|pyodide\.asm\.wasm)$/;

const post = (message: object) => postMessage({ jsonrpc: "2.0", ...message });

function fail(error: unknown) {
  post({ method: FAILED, params: { downloading: error instanceof DownloadError } });
}

async function startPython(files: Files): Promise<PyodideAPI> {
  const module = files.get("pyodide.asm.wasm")!;
  const library = files.get("python_stdlib.zip")!.slice();
  files.delete("pyodide.asm.wasm");
  files.delete("python_stdlib.zip");
  // Pyodide would fetch those two, and a real response is two more copies. From here on `fetch` reaches no network.
  globalThis.fetch = async () => ({ ok: true, arrayBuffer: async () => library.buffer }) as Response;
  // It would wait for ever for a module that the browser cannot run, or has no memory for.
  WebAssembly.instantiateStreaming = (_, imports) =>
    WebAssembly.instantiate(module, imports).catch((error) => {
      fail(error);
      throw error;
    });
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: new URL(".", location.href).href,
    lockFileContents: { info: PYODIDE_INFO, packages: {} },
    env: { PYTHONPATH: "/site" },
  });
  release(library);
  return python;
}

async function start() {
  let shown = 0;
  const files = await loadArchives((share) => {
    if (share >= 1 || share > shown + 0.01) post({ method: PROGRESS, params: { share: (shown = share) } });
  });
  const copied = [...files].filter(([path]) => COPIED.test(path)).map(([, data]) => data);
  const python = await startPython(files);
  const write = (path: string, data: string | Uint8Array) => {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data, { canOwn: true });
  };
  for (const [path, data] of files) write(`/site/${path}`, data);
  files.clear();
  // Importing makes no garbage, and looking for some would take a tenth of its time.
  python.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()");
  const host = python.pyimport("host");
  host.serve((message: string) => postMessage(JSON.parse(message))).catch(fail);
  copied.forEach(release);

  const answer = (id: number, [result, problem]: [unknown, string?]) => {
    post(problem ? { id, error: { code: REQUEST_FAILED, message: problem } } : { id, result });
  };
  return (message: { id: number; method?: string; params: any }) => {
    const { id, method, params } = message;
    if (method === WRITE_DICTIONARY) write(DICTIONARY_PATH, params.text);
    else if (method === READ_DOCUMENT) answer(id, host.read_document(params.name, params.data));
    else if (method === WRITE_DOCUMENT) answer(id, host.write_document(params.name, params.data, params.text));
    else host.receive(JSON.stringify(message));
  };
}

// Messages that come early wait, in their order.
const started = start();
onmessage = (event) => void started.then((handle) => handle(event.data)).catch(fail);
