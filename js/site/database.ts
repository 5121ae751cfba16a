// IndexedDB, with one store of values by key in each database.

const STORE = "values";

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Takes the values from one format to the next. It may await nothing but `result`. */
export type Migration = (store: IDBObjectStore) => Promise<void>;

export class Database {
  private connection: IDBDatabase | undefined;

  /**
   * The first migration leads from format 1 to 2. A database of a later format than the last is
   * refused with a VersionError, and left as it is.
   */
  constructor(
    private name: string,
    private migrations: Migration[] = [],
  ) {}

  /** All or nothing, while every other tab waits. `work` may await nothing but `result`. */
  async change<T>(work: (store: IDBObjectStore) => Promise<T>): Promise<T> {
    const transaction = await this.begin();
    const ended = new Promise<unknown>((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error ?? new Error("it was interrupted"));
    });
    const value = await work(transaction.objectStore(STORE)).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const failure = await ended;
    if (failure) throw failure;
    return value;
  }

  private async begin(): Promise<IDBTransaction> {
    try {
      if (this.connection) return this.connection.transaction(STORE, "readwrite");
    } catch {
      // It was closed: by a newer page, by clearing the site's data, or by a phone's browser.
    }
    const request = indexedDB.open(this.name, this.migrations.length + 1);
    request.onupgradeneeded = ({ oldVersion }) => this.migrate(request, oldVersion);
    const connection = await result(request);
    connection.onversionchange = () => connection.close();
    this.connection = connection;
    return connection.transaction(STORE, "readwrite");
  }

  /** All steps or none: if one fails, opening does, with an AbortError. */
  private async migrate(request: IDBOpenDBRequest, from: number): Promise<void> {
    const transaction = request.transaction as IDBTransaction;
    try {
      if (from === 0) request.result.createObjectStore(STORE);
      for (const step of this.migrations.slice(Math.max(from - 1, 0))) {
        await step(transaction.objectStore(STORE));
      }
    } catch (error) {
      console.error(error);
      if (!transaction.error) transaction.abort();
    }
  }
}
