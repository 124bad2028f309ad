// Fetches and unpacks the archives that build/engine.mjs wrote. One is kept for later visits once it has proved whole.

import { cacheName } from "../protocol";

type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Map<string, Bytes>;

export class DownloadError extends Error {}

/** Frees the whole of a buffer at once. A worker may not collect its garbage for a long time, and this is 100 MB. */
export function release({ buffer }: Bytes) {
  if (!buffer.detached) buffer.transfer?.(0);
}

/** `progress` is told the share that has arrived. */
export async function loadArchives(progress: (share: number) => void): Promise<Files> {
  // There is no cache over plain HTTP, or where storage is refused.
  const cache = await (async () => caches.open(cacheName()))().catch(() => undefined);
  const total = ARCHIVES.reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  const count = (bytes: number) => progress((arrived += bytes) / total);
  const archives = await Promise.all(ARCHIVES.map((archive) => load(archive, cache, count)));
  return new Map(archives.flatMap(unpack));
}

async function load({ name, unpacked }: (typeof ARCHIVES)[0], cache: Cache | undefined, count: (size: number) => void) {
  const kept = await cache?.match(name);
  try {
    const response = kept ?? (await fetch(name));
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const chunks: Bytes[] = [];
    const counting = new TransformStream({
      transform(chunk, next) {
        chunks.push(chunk);
        count(chunk.length);
        next.enqueue(chunk);
      },
    });
    const data = new Uint8Array(unpacked);
    let filled = 0;
    const filling = new WritableStream({
      write(chunk) {
        data.set(chunk, filled);
        filled += chunk.length;
        if (chunk.length === chunk.buffer.byteLength) release(chunk);
      },
    });
    await response.body!.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip")).pipeTo(filling);
    // With no room for it, the page still works, and says that it cannot work offline.
    if (!kept) await cache?.put(name, new Response(new Blob(chunks))).catch(() => undefined);
    chunks.forEach(release);
    return data.buffer;
  } catch (cause) {
    await cache?.delete(name);
    throw new DownloadError(String(cause));
  }
}

function unpack(data: ArrayBuffer): [string, Bytes][] {
  const length = new DataView(data).getUint32(0, true);
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
  let end = 4 + length;
  return index.map(([path, size]) => [path, new Uint8Array(data, (end += size) - size, size)]);
}
