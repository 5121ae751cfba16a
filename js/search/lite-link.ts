// For a notebook whose kernel is Pyodide: spider_widget/widget/jobs.py evaluates this.

import { type Bytes, type Hear, type Lent, linkTo } from "./link";
import type { Setup } from "./lite-search";

interface Kernel {
  _api: { config: { indexURL: string } };
  lockfile: { info: unknown };
}

export function connect(script: string, kernel: Kernel, library: Bytes, hear: Lent<Hear>) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const bytes = library.toJs();
  return linkTo(() => {
    // In here, a Pyodide that lacks one of these is reported as any search that could not run.
    const setup: Setup = {
      runtime: new URL(kernel._api.config.indexURL, location.href).href,
      lock: { info: kernel.lockfile.info, packages: {} },
      library: bytes,
    };
    const worker = new Worker(address, { type: "module" });
    worker.postMessage({ setup });
    return worker;
  }, hear.copy());
}
