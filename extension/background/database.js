/**
 * The extension's own IndexedDB. Unlike `chrome.storage.local`, no content script can open it.
 * @typedef {typeof STORES[number]} StoreName
 */

const STORES = /** @type {const} */ (['tokens', 'corrections']);
const FORMAT = 1;

/** @type {Promise<IDBDatabase> | undefined} */
let opening;

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open('baitlens', FORMAT);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  const database = await resultOf(request);
  database.onclose = () => (opening = undefined);
  return database;
}

/**
 * @param {StoreName} name
 * @param {IDBTransactionMode} [mode]
 */
async function store(name, mode) {
  return (await (opening ??= open())).transaction(name, mode).objectStore(name);
}

/**
 * @param {StoreName} name
 * @param {string[]} keys
 * @returns {Promise<any[]>} Undefined for a key that is not there.
 */
export async function read(name, keys) {
  const records = await store(name);
  return Promise.all(keys.map((key) => resultOf(records.get(key))));
}

/** @param {StoreName} name */
export async function readAll(name) {
  return resultOf((await store(name)).getAll());
}

/**
 * @param {StoreName} name
 * @param {string} key
 * @param {unknown} value Undefined deletes.
 */
export async function write(name, key, value) {
  const records = await store(name, 'readwrite');
  await (value === undefined ? resultOf(records.delete(key)) : resultOf(records.put(value, key)));
}
