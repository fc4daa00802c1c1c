// The hashes and locks of a page without a key, as page.py makes them.
/* global puzzle */
/* exported hashOf, unlock */

// SHA-256 (FIPS 180-4). A page served by plain http has no crypto.subtle.
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n += 1) if (PRIMES.every((p) => n % p)) PRIMES.push(n);
const fractionBits = (x) => (x % 1) * 2 ** 32;
const FIRST_STATE = Int32Array.from(PRIMES.slice(0, 8), (p) => fractionBits(Math.sqrt(p)));
const ROUND_CONSTANTS = Int32Array.from(PRIMES, (p) => fractionBits(Math.cbrt(p)));
const rotated = (x, bits) => (x >>> bits) | (x << (32 - bits));
const schedule = new Int32Array(64);
const utf8 = new TextEncoder();

/** The digest of a text, as eight words of 32 bits. */
function sha256(text) {
  const bytes = utf8.encode(text);
  const words = new Array(16 * Math.ceil((bytes.length + 9) / 64)).fill(0);
  for (let k = 0; k <= bytes.length; k += 1) words[k >> 2] |= (bytes[k] ?? 0x80) << (24 - 8 * k);
  words[words.length - 1] = 8 * bytes.length;
  let state = [...FIRST_STATE];
  for (let start = 0; start < words.length; start += 16) {
    let [a, b, c, d, e, f, g, h] = state;
    for (let t = 0; t < 64; t += 1) {
      schedule[t] = t < 16 ? words[start + t] : scheduled(t);
      const choice = (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g));
      const mix = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + ROUND_CONSTANTS[t] + schedule[t];
      [a, b, c, d, e, f, g, h] = [(sum + mix) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, k) => (word + state[k]) | 0);
  }
  return state;
}

function scheduled(t) {
  const [x, y] = [schedule[t - 15], schedule[t - 2]];
  const early = rotated(x, 7) ^ rotated(x, 18) ^ (x >>> 3);
  const late = rotated(y, 17) ^ rotated(y, 19) ^ (y >>> 10);
  return schedule[t - 16] + early + schedule[t - 7] + late;
}

const digest = (...parts) => sha256([puzzle.key, ...parts].join("\n"));
const hexOf = (word) => (word >>> 0).toString(16).padStart(8, "0");
const hashOf = (...secret) => digest("hash", ...secret).slice(0, 2).map(hexOf).join("");

function unlock(locked, ...secret) {
  const blocks = locked.match(/.{64}/g).map((block, k) => {
    const stream = digest("lock", k, ...secret);
    return block.match(/.{8}/g).map((word, n) => hexOf(parseInt(word, 16) ^ stream[n]));
  });
  const codes = blocks.flat().join("").match(/../g);
  return JSON.parse(codes.map((code) => String.fromCharCode(parseInt(code, 16))).join(""));
}
