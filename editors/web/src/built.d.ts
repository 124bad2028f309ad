// What build/page.mjs fills in.

declare const PACK: {
  language: string;
  code: string;
  /** The keys of each spelling, the pack's own first. */
  spellings: Record<string, string[]>;
  systems: string[];
  experimental: string[];
};
/** The engine's archives. */
declare const ARCHIVES: { name: string; size: number; unpacked: number }[];
declare const WORKER: string;
declare const PYODIDE_INFO: import("pyodide").Lockfile["info"];

declare module "pyodide/pyodide.asm.mjs";
