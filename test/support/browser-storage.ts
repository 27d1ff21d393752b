// A dump of an origin's storage is gzipped JSON:
//   { localStorage: { [key]: text },
//     databases: [{ name, version, stores: [{ name, keyPath, autoIncrement, records: [[key, value]] }] }] }
// What JSON cannot hold is tagged with `$`. It uses none of the product's code, so that it outlives every format.
import { gunzipSync, gzipSync } from 'node:zlib';

/** Runs in the page. */
async function readStorage() {
  const result = (request) =>
    new Promise((done, fail) => {
      request.onsuccess = () => done(request.result);
      request.onerror = () => fail(request.error);
    });

  /** An object met again within one value is named by its number in the order of meeting, since identity is stored too. */
  function encode(value, seen = new Map()) {
    if (value === undefined) return { $: 'undefined' };
    if (Object.is(value, -0)) return { $: 'number', text: '-0' };
    if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', text: String(value) };
    if (value === null || typeof value !== 'object') return value;
    if (seen.has(value)) return { $: 'same', as: seen.get(value) };
    seen.set(value, seen.size);
    const kind = value.constructor.name;
    if (Array.isArray(value)) return Array.from(value, (item) => encode(item, seen));
    if (value instanceof ArrayBuffer) {
      return { $: kind, base64: btoa(Array.from(new Uint8Array(value), (byte) => String.fromCharCode(byte)).join('')) };
    }
    if (ArrayBuffer.isView(value)) {
      return { $: kind, buffer: encode(value.buffer, seen), offset: value.byteOffset, length: value.length };
    }
    if (kind !== 'Object' || '$' in value) throw new Error(`A dump cannot hold this ${kind}.`);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, encode(item, seen)]));
  }

  const databases = [];
  for (const { name, version } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    const names = [...database.objectStoreNames];
    // One transaction, as a running page may be saving.
    const transaction = database.transaction(names);
    const stores = await Promise.all(
      names.map(async (storeName) => {
        const store = transaction.objectStore(storeName);
        if (store.indexNames.length > 0) throw new Error('A dump cannot hold an index.');
        const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        const records = keys.map((key, i) => [encode(key), encode(values[i])]);
        return { name: storeName, keyPath: store.keyPath, autoIncrement: store.autoIncrement, records };
      }),
    );
    database.close();
    databases.push({ name, version, stores });
  }
  return JSON.stringify({ localStorage: Object.fromEntries(Object.entries(localStorage)), databases });
}

/** Runs in the page too. */
function untag(value, seen = []) {
  if (value === null || typeof value !== 'object') return value;
  if (value.$ === 'undefined') return undefined;
  if (value.$ === 'number') return Number(value.text);
  if (value.$ === 'same') return seen[value.as];
  const number = seen.push(undefined) - 1;
  if (value.$ === 'ArrayBuffer') {
    seen[number] = Uint8Array.from(atob(value.base64), (letter) => letter.charCodeAt(0)).buffer;
  } else if (value.$) {
    seen[number] = new globalThis[value.$](untag(value.buffer, seen), value.offset, value.length);
  } else {
    seen[number] = Array.isArray(value) ? [] : {};
    for (const [key, item] of Object.entries(value)) seen[number][key] = untag(item, seen);
  }
  return seen[number];
}

/** Runs in the page. */
async function writeStorage(json, decode) {
  const dump = JSON.parse(json);
  for (const [key, text] of Object.entries(dump.localStorage)) localStorage.setItem(key, text);
  for (const { name, version, stores } of dump.databases) {
    await new Promise((done, fail) => {
      // Queued before the opening, which then always upgrades from nothing.
      indexedDB.deleteDatabase(name).onblocked = () => fail(new Error(`Another page has ${name} open.`));
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const { name: storeName, keyPath, autoIncrement, records } of stores) {
          const store = request.result.createObjectStore(storeName, { keyPath, autoIncrement });
          for (const [key, value] of records) store.put(decode(value), keyPath === null ? decode(key) : undefined);
        }
      };
      request.onsuccess = () => done(request.result.close());
      request.onerror = () => fail(request.error);
    });
  }
}

/** The storage of the page's origin. */
export async function dumpStorage(page) {
  return gzipSync(await page.evaluate(readStorage), { level: 9 });
}

/** Puts a dump into the origin of the page, and loads the page again, as on a later visit. */
export async function restoreStorage(page, dump) {
  const url = page.url();
  // A file of the same origin with no script: the explorer would hold its database open, at its own version.
  await page.goto(new URL('icon.svg', url).href);
  await page.evaluate(`(${String(writeStorage)})(${JSON.stringify(String(gunzipSync(dump)))}, ${String(untag)})`);
  await page.goto(url);
}

/** The keys and values of each store in a dump, by the store's name. */
export function storesIn(dump) {
  const stores = JSON.parse(String(gunzipSync(dump))).databases.flatMap((database) => database.stores);
  return Object.fromEntries(
    stores.map(({ name, records }) => [name, records.map(([key, value]) => [untag(key), untag(value)])]),
  );
}
