// The worker that searches for the page: a second Python, with the kernels and their data.

import { serve } from "../search/serve";
import type { Start } from "./messages";
import { DATA, searchFiles, startPython } from "./python";

serve(async (start: Start) => {
  const [{ python }, files] = await Promise.all([startPython(start), searchFiles(start)]);
  python.FS.mkdirTree(DATA);
  for (const [name, content] of files) python.FS.writeFile(`${DATA}/${name}`, content);
  return python;
});
