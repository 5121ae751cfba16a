// The worker that searches for a notebook's tables.

import { serve } from "./serve";

export interface Setup {
  /** The folder of the kernel's own Pyodide. */
  runtime: string;
  lock: unknown;
  /** The package, zipped. */
  library: Uint8Array;
}

serve(async ({ runtime, lock, library }: Setup) => {
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const python = await loadPyodide({
    indexURL: runtime,
    packageBaseUrl: runtime,
    lockFileContents: lock,
  });
  python.unpackArchive(library, "zip");
  return python;
});
