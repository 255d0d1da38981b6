// What Python has built in, and the twins of its rules need.

/** @typedef {number | string | boolean | readonly any[]} Key */

/** Orders as Python does: lists item by item, then the shorter first. @param {Key} a @param {Key} b @returns {number} */
export function compare(a, b) {
  if (!Array.isArray(a) || !Array.isArray(b)) return a < b ? -1 : a > b ? 1 : 0;
  for (let index = 0; index < a.length && index < b.length; index++) {
    const order = compare(a[index], b[index]);
    if (order) return order;
  }
  return a.length - b.length;
}

/** @template T @param {Iterable<T>} items @param {(item: T) => Key} key */
export function sorted(items, key) {
  const keyed = Array.from(items, (item) => ({ item, key: key(item) }));
  return keyed.sort((a, b) => compare(a.key, b.key)).map(({ item }) => item);
}

/** @template T, K @param {Iterable<T>} items @param {(item: T) => K} key */
export function grouped(items, key) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return groups;
}

/** @template T @param {T[]} items @param {(item: T) => number | boolean} amount */
export const sum = (items, amount) => items.reduce((total, item) => total + +amount(item), 0);

/** Equal for equal data, whatever the order of its fields. @param {unknown} data */
export function fingerprint(data) {
  return JSON.stringify(data, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(sorted(Object.entries(value), ([name]) => name))
      : value,
  );
}

const PRIMES = Array.from({ length: 310 }, (_, n) => n + 2).filter((n, _, all) =>
  all.every((factor) => factor >= n || n % factor),
);
const fraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const ROUND_CONSTANTS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const rotate = (/** @type {number} */ x, /** @type {number} */ n) => (x >>> n) | (x << (32 - n));

/** SHA-256 in hex. The browser's own is missing on plain HTTP, and cannot answer at once. */
export function sha256(/** @type {string} */ text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, bytes.length * 8);

  let hash = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, index) => view.getInt32(block + 4 * index));
    let [a, b, c, d, e, f, g, h] = hash;
    for (let index = 0; index < 64; index++) {
      if (index >= 16) {
        const [x, y] = [words[index - 15], words[index - 2]];
        const mixed =
          (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
        words[index] = (words[index - 16] + words[index - 7] + mixed) | 0;
      }
      const chosen = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const first = h + chosen + ROUND_CONSTANTS[index] + words[index];
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    hash = [a, b, c, d, e, f, g, h].map((word, index) => (word + hash[index]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
