"""Putting saves of a given format into a browser."""

import json
from pathlib import Path

FORMAT_1 = json.loads((Path(__file__).parent / "samples/browser-format-1.json").read_text())

# Given the values, it replaces the saves with them. Pieces of files are gzipped, in base 64.
OPEN_SAVES = """async ([version, values]) => {
    const unzip = async (text) => new Uint8Array(await new Response(
        new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]).stream()
            .pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
    const entries = await Promise.all((values ?? []).map(async ([key, value]) =>
        [key, typeof value === "string" ? await unzip(value) : value]));
    if (values) indexedDB.deleteDatabase("spider-widget");
    const request = indexedDB.open("spider-widget", version);
    request.onupgradeneeded = () => {
        const store = values && request.result.createObjectStore("values");
        for (const [key, value] of entries) store.put(value, key);
    };
    await new Promise((done, fail) => Object.assign(request, { onsuccess: done, onerror: fail }));
    request.result.close();
}"""
