// IndexedDB, with one store of values by key in each database.

const STORE = "values";

export function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Database {
  private connection: IDBDatabase | undefined;

  /** A database with a later `format` is refused with a VersionError, and left as it is. */
  constructor(
    private name: string,
    private format: number,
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
    const request = indexedDB.open(this.name, this.format);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const connection = await result(request);
    connection.onversionchange = () => connection.close();
    this.connection = connection;
    return connection.transaction(STORE, "readwrite");
  }
}
