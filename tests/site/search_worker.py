"""The page's worker that searches, driven directly: for comparing it with the native code."""

import base64
import pickle
from functools import partial

START = """() => {
    const settings = JSON.parse(document.getElementById("settings").textContent);
    const root = new URL(".", location.href).href;
    window.searcher = new Worker(`${root}app-${settings.build}/search.js`, { type: "module" });
    searcher.postMessage({ setup: { ...settings, root, isKept: true, copies: {} } });
}"""
RUN = """(text) => new Promise((resolve, reject) => {
    const began = performance.now();
    searcher.onmessage = ({ data: [kind, content] }) => {
        if (kind === "ended") reject(new Error(content));
        if (kind === "result") resolve([content.toBase64(), (performance.now() - began) / 1000]);
    };
    searcher.postMessage({ work: Uint8Array.fromBase64(text) });
})"""


class SearchWorker:
    """`seconds` is how long the last call took."""

    def __init__(self, page):
        self._page = page
        page.evaluate(START)

    def call(self, function, *arguments, **options):
        # Work is given its context, which `next` takes as a default and so ignores.
        work = partial(next, map(partial(function, **options), *([each] for each in arguments)))
        answer, self.seconds = self._page.evaluate(
            RUN, base64.b64encode(pickle.dumps(work)).decode()
        )
        result, failure = pickle.loads(base64.b64decode(answer))
        if failure:
            raise failure
        return result

    def end(self):
        self._page.evaluate("searcher.terminate()")
