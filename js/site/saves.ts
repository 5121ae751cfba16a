// Python's folder of saves, mirrored in the browser.
//
// Each event runs inside one IndexedDB transaction: take in what other tabs wrote, let Python
// work, store what changed. So tabs take turns as processes do at a real SQLite file.
//
// Format 1: "listing" holds a Listing, and [path, n] the nth piece of each file that it names.

import { Database, type Migration, result } from "./database";

export const HOME = "/saves";
// For changes to this layout. The tables inside the files are migrated by Python.
const MIGRATIONS: Migration[] = [];
// A move changes a few of SQLite's pages, however many games there are.
const PIECE = 32_768;

interface Listing {
  /** Random, and new at each change. */
  revision: string;
  sizes: Record<string, number>;
}

export interface FileSystem {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number };
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: Uint8Array): void;
  unlink(path: string): void;
}

type Files = Map<string, Uint8Array>;

export class Saves {
  private database = new Database("spider-widget", MIGRATIONS);
  /** What the browser is known to hold. */
  private stored = { revision: "", files: new Map() as Files };

  constructor(private disk: FileSystem) {
    disk.mkdirTree(HOME);
  }

  /** Runs `work` once, whatever the browser does. Returns why it was not saved, or "". */
  async around(work: () => void): Promise<string> {
    let stage = "before" as "before" | "during" | "after";
    try {
      this.stored = await this.database.change(async (store) => {
        await this.load(store);
        stage = "during";
        work();
        stage = "after";
        return this.save(store);
      });
      return "";
    } catch (error) {
      if (stage === "during") throw error;
      if (stage === "before") work();
      return cause(error);
    }
  }

  private async load(store: IDBObjectStore): Promise<void> {
    const listing: Listing | undefined = await result(store.get("listing"));
    const { revision, sizes } = listing ?? { revision: "", sizes: {} };
    if (revision === this.stored.revision) return;
    const files: Files = new Map();
    for (const [path, size] of Object.entries(sizes)) {
      const pieces: Uint8Array[] = await result(store.getAll(piecesOf(path, 0)));
      const content = new Uint8Array(size);
      for (const [index, piece] of pieces.entries()) content.set(piece, index * PIECE);
      files.set(path, content);
    }
    for (const path of this.paths()) this.disk.unlink(`${HOME}/${path}`);
    for (const [path, content] of files) {
      this.disk.mkdirTree(`${HOME}/${path}`.replace(/\/[^/]*$/, ""));
      this.disk.writeFile(`${HOME}/${path}`, content);
    }
    this.stored = { revision, files };
  }

  private save(store: IDBObjectStore): typeof this.stored {
    const files: Files = new Map(this.paths().map((p) => [p, this.disk.readFile(`${HOME}/${p}`)]));
    const requests: IDBRequest[] = [];
    for (const path of new Set([...files.keys(), ...this.stored.files.keys()])) {
      const [now = EMPTY, before = EMPTY] = [files.get(path), this.stored.files.get(path)];
      const count = Math.ceil(now.length / PIECE);
      for (let index = 0; index < count; index++) {
        const piece = pieceOf(now, index);
        if (same(piece, pieceOf(before, index))) continue;
        requests.push(store.put(piece.slice(), [path, index]));
      }
      if (before.length > count * PIECE) requests.push(store.delete(piecesOf(path, count)));
    }
    if (requests.length === 0) return this.stored;
    const revision = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const sizes = Object.fromEntries(Array.from(files, ([path, { length }]) => [path, length]));
    store.put({ revision, sizes } satisfies Listing, "listing");
    return { revision, files };
  }

  private paths(folder = ""): string[] {
    return this.disk.readdir(`${HOME}/${folder}`).flatMap((name) => {
      if (name === "." || name === "..") return [];
      const path = folder + name;
      const isFolder = this.disk.isDir(this.disk.stat(`${HOME}/${path}`).mode);
      return isFolder ? this.paths(`${path}/`) : [path];
    });
  }
}

const EMPTY = new Uint8Array();

function pieceOf(content: Uint8Array, index: number): Uint8Array {
  return content.subarray(index * PIECE, (index + 1) * PIECE);
}

function piecesOf(path: string, first: number): IDBKeyRange {
  return IDBKeyRange.bound([path, first], [path, Number.POSITIVE_INFINITY]);
}

function same(one: Uint8Array, other: Uint8Array): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

function cause(error: unknown): string {
  const { name } = error as Error;
  if (name === "VersionError") return "your games are from a newer version of this page";
  if (name === "AbortError") return "the browser broke off, and left your games as they were";
  if (name === "QuotaExceededError") return "the browser's storage is full";
  return "the browser lets this page store nothing, as in some private windows";
}
