// Builds the committed bundles and protocol.ts. With --check it writes nothing, and fails if one of
// them is out of date.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const SIZE_LIMIT = 150_000;

function python(...parameters) {
  const options = { cwd: `${here}..`, encoding: "utf8" };
  return execFileSync(process.env.PYTHON ?? "python3", parameters, options);
}

function emit({ path, text }) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is stale: npm run build`);
}

const protocol = python("-m", "js.protocol").replaceAll("\r\n", "\n");
emit({ path: `${here}src/transport/protocol.ts`, text: protocol });

// The card art has one home, in Python, for the table and the static pictures alike.
const ART = `
import json
from spider_widget.drawing.deck import definitions, sprite
from spider_widget.drawing.svg import FOUR_COLOUR_INKS, INKS
deck = {"parts": definitions(), "inks": INKS, "fourInks": FOUR_COLOUR_INKS}
print(json.dumps([deck, sprite("Z_", cards=[])]))
`;
const [deck, backParts] = JSON.parse(python("-c", ART));

// Gives cards.css its "card-back.svg".
const cardBack = {
  name: "card-back",
  setup(bundler) {
    const frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140"';
    const contents = `<svg ${frame}><defs>${backParts}</defs><use href="#Z_back"/></svg>`;
    bundler.onResolve({ filter: /^card-back\.svg$/ }, ({ path }) => ({ path, namespace: "art" }));
    bundler.onLoad({ filter: /./, namespace: "art" }, () => ({ contents, loader: "dataurl" }));
  },
};

const common = {
  absWorkingDir: here,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome111", "firefox115", "safari16.4"],
  write: false,
};

const table = await build({
  ...common,
  entryPoints: [
    { in: "src/index.ts", out: "table" },
    { in: "src/loader.ts", out: "loader" },
    { in: "src/style/index.css", out: "table" },
  ],
  outdir: "../spider_widget/widget/static",
  define: { ART: JSON.stringify(deck) },
  plugins: [cardBack],
  format: "esm",
});

// The offline page loads the table's bundle as it is, so a change there leaves these the same.
const site = await build({
  ...common,
  entryPoints: ["page.ts", "page.css", "worker.ts", "search.ts", "service.ts"].map(
    (name) => `site/${name}`,
  ),
  outdir: "../spider_widget/site/static",
  format: "iife",
});

const lite = await build({
  ...common,
  entryPoints: ["search/lite-link.ts", "search/lite-search.ts"],
  outdir: "../spider_widget/widget/static",
  format: "iife",
  globalName: "lite",
});

// Exported pages hold these inline, and are all ASCII.
const pages = await build({
  ...common,
  entryPoints: ["page.css", "viewer.css", "viewer.ts", "worksheet.css"].map(
    (name) => `pages/${name}`,
  ),
  outdir: "../spider_widget/drawing/static",
  plugins: [cardBack],
  charset: "ascii",
  format: "iife",
});

const size = table.outputFiles.reduce((sum, file) => sum + file.contents.length, 0);
console.log(`bundle and CSS: ${size} bytes`);
if (size > SIZE_LIMIT) throw new Error(`the bundle is over ${SIZE_LIMIT} bytes`);
for (const file of [table, site, lite, pages].flatMap(({ outputFiles }) => outputFiles)) emit(file);
