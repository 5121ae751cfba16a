// Starting Pyodide on the site's library, which is compiled after the first visit to a build.

import { Database, result } from "./database";
import type { Start } from "./messages";
import { type FileSystem, HOME } from "./saves";

const DATA = "/data";
const SEARCH_FILES = { "search.js": "text/javascript", "search.zip": "application/zip" };

export interface Pyodide {
  FS: FileSystem;
  runPython(code: string): unknown;
}

type Compiling = Iterable<{ toJs(): Uint8Array<ArrayBuffer> } | undefined>;

// By the site's address: { build, library }. It can be made again, so losing it does no harm.
const compiled = new Database("spider-widget-bytecode");

export function addressOf({ root, build, copies }: Start, name: string): string {
  return copies[name] ?? `${root}app-${build}/${name}`;
}

export async function startPython(start: Start, progress = (_fraction: number) => {}) {
  const runtime = `${start.root}${start.runtime}/`;
  const modules = Promise.all([import(`${runtime}pyodide.js`), import(`${runtime}pyodide.asm.js`)]);
  const kept = await keptLibrary(start);
  let arrived = 0;
  const download = (response: Response) =>
    read(response, (bytes) => {
      arrived += bytes;
      progress(arrived / start.bytes);
    });
  const library = kept ?? (await download(await fetch(addressOf(start, "library.zip"))));
  const [{ loadPyodide }, { default: createPyodideModule }] = await modules;
  const stdLibURL = URL.createObjectURL(new Blob([library]));
  const options = {
    indexURL: runtime,
    lockFileContents: start.lock,
    packageBaseUrl: runtime,
    createPyodideModule,
    stdLibURL,
    env: { SPIDER_WIDGET_HOME: HOME, SPIDER_WIDGET_DATA: DATA },
  };
  const python = await watchingWasm(() => loadPyodide(options), kept ? undefined : download);
  if (start.isKept) URL.revokeObjectURL(stdLibURL);
  else start.copies["library.zip"] = stdLibURL;
  return { python, isCompiled: kept !== undefined };
}

/** A module at a time, so that the player's moves are answered in between. */
export async function compileLibrary(python: Pyodide, { root, build }: Start): Promise<void> {
  const steps = python.runPython(`
    import json
    from spider_widget.site.page import compiled_library
    compiled_library(json.__loader__.archive)
  `) as Compiling;
  for (const step of steps) {
    const library = step?.toJs();
    if (library) await compiled.change((store) => result(store.put({ build, library }, root)));
    else await new Promise((resolve) => setTimeout(resolve));
  }
}

/** So that the first search needs neither the network nor this build on the server. */
export async function keepSearchFiles(start: Start): Promise<void> {
  for (const [name, type] of Object.entries(SEARCH_FILES)) {
    const content = await read(await fetch(addressOf(start, name)));
    if (!start.isKept) start.copies[name] = URL.createObjectURL(new Blob([content], { type }));
  }
}

/** With the kernels and their data, which a game can begin without. */
export async function startSearchingPython(start: Start): Promise<Pyodide> {
  const fetching = fetch(addressOf(start, "search.zip")).then(read);
  const [{ python }, archive] = await Promise.all([startPython(start), fetching]);
  python.FS.writeFile(`${DATA}.zip`, new Uint8Array(await archive.arrayBuffer()));
  python.runPython(`
    import os, zipfile
    with zipfile.ZipFile("${DATA}.zip") as archive:
        archive.extractall("${DATA}")
    os.remove("${DATA}.zip")
  `);
  return python;
}

export function forgetLibrary({ root }: Start): Promise<unknown> {
  return compiled.change((store) => result(store.delete(root)));
}

async function keptLibrary({ root, build }: Start): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const kept = await compiled.change((store) => result(store.get(root))).catch(() => undefined);
  return kept?.build === build ? kept.library : undefined;
}

async function read(response: Response, count = (_bytes: number) => {}): Promise<Blob> {
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const reader = response.body.getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    count(part.value.length);
  }
  return new Blob(parts);
}

/**
 * Pyodide reports no progress, needs the right MIME type, and hangs if its WebAssembly fails.
 * It has no hook for these, so `instantiateStreaming` is wrapped for as long as it is loading.
 */
function watchingWasm(
  load: () => Promise<Pyodide>,
  download?: (response: Response) => Promise<unknown>,
): Promise<Pyodide> {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  return new Promise<Pyodide>((resolve, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = Promise.resolve(source).then((response) => {
        download?.(response.clone()).catch(reject);
        const typed = response.headers.get("Content-Type") === headers["Content-Type"];
        return instantiate(typed ? response : new Response(response.body, { headers }), imports);
      });
      instance.catch(reject);
      return instance;
    };
    load().then(resolve, reject);
  }).finally(() => {
    WebAssembly.instantiateStreaming = instantiate;
  });
}
