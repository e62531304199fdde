/** How deep a message may nest. Real schemas and results stay below a few dozen levels. */
export const MAX_DEPTH = 256;

export const OPEN_OBJECT = 0x7b;
export const OPEN_ARRAY = 0x5b;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LITERALS = ['true', 'false', 'null'];
const SHORT_ESCAPES = tableOf(/["\\/bfnrt]/);
const HEX_DIGITS = tableOf(/[\da-f]/i);
const DIGITS = tableOf(/\d/);

/** Reads the member or item at `at`, in place of the scanner, and gives its end. An item's key is empty. */
type Visit = (at: number, keyStart: number, keyEnd: number) => number;

/** The view through which `endOfValue` reads four bytes at once. */
export function wordsOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/**
 * Checks the value that starts at `at`, and says where it ends. It accepts what `JSON.parse` accepts, up to
 * `MAX_DEPTH`, without decoding or building anything. Throws a `SyntaxError`.
 */
export function endOfValue(bytes: Buffer, words: DataView, at: number, depth: number, visit?: Visit): number {
  const opener = bytes[at];
  if (opener === QUOTE) return endOfString(bytes, words, at);
  if (opener !== OPEN_OBJECT && opener !== OPEN_ARRAY) return endOfScalar(bytes, at);
  if (depth > MAX_DEPTH) throw new SyntaxError(`JSON is nested deeper than the limit of ${MAX_DEPTH} levels`);

  // In ASCII each closing bracket is two after its opening one.
  const closer = opener + 2;
  at = skipSpace(bytes, at + 1);
  if (bytes[at] === closer) return at + 1;
  for (;;) {
    const keyEnd = opener === OPEN_OBJECT ? endOfString(bytes, words, at) : at;
    const start = keyEnd > at ? skipSpace(bytes, after(':', bytes, skipSpace(bytes, keyEnd))) : at;
    at = skipSpace(bytes, visit ? visit(start, at, keyEnd) : endOfValue(bytes, words, start, depth + 1));
    if (bytes[at] === closer) return at + 1;
    at = skipSpace(bytes, after(',', bytes, at));
  }
}

export function expectEnd(bytes: Buffer, at: number): void {
  if (at < bytes.length) throw unexpected(bytes, at);
}

function endOfString(bytes: Buffer, words: DataView, start: number): number {
  const lastBlock = bytes.length - 16;
  for (let at = after('"', bytes, start); ; ) {
    at = skipPlainText(words, at, lastBlock);
    const byte = bytes[at] ?? 0;
    if (byte === QUOTE) return at + 1;
    if (byte < 0x20) throw unexpected(bytes, at);
    if (byte !== BACKSLASH) at++;
    else at = SHORT_ESCAPES[bytes[at + 1] ?? 0] ? at + 2 : endOfUnicodeEscape(bytes, at);
  }
}

/**
 * Most of a large message is plain text, so this tests four bytes at once. It takes four such words a turn, since
 * the loop itself costs as much as a test (`npm run bench -- large`).
 */
function skipPlainText(words: DataView, at: number, lastBlock: number): number {
  for (; at <= lastBlock; at += 16) {
    const first = specialIn(words.getInt32(at, true));
    if (first) return at + offsetOf(first);
    const second = specialIn(words.getInt32(at + 4, true));
    if (second) return at + 4 + offsetOf(second);
    const third = specialIn(words.getInt32(at + 8, true));
    if (third) return at + 8 + offsetOf(third);
    const fourth = specialIn(words.getInt32(at + 12, true));
    if (fourth) return at + 12 + offsetOf(fourth);
  }
  return at;
}

/**
 * A subtraction sets the top bit of a byte that is a control character or a quote (which ^ 2 moves next to those),
 * or a backslash. Bytes beyond ASCII are masked out.
 */
function specialIn(word: number): number {
  return (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
}

/** Which byte of a word is the first that `specialIn` has marked. */
function offsetOf(special: number): number {
  return (31 - Math.clz32(special & -special)) >> 3;
}

function endOfUnicodeEscape(bytes: Buffer, start: number): number {
  for (let at = after('u', bytes, start + 1); at < start + 6; at++)
    if (!HEX_DIGITS[bytes[at] ?? 0]) throw unexpected(bytes, at);
  return start + 6;
}

function endOfScalar(bytes: Buffer, at: number): number {
  const is = (character: string, where = at) => bytes[where] === character.charCodeAt(0);
  for (const word of LITERALS) if (is(word)) return after(word, bytes, at);
  if (is('-')) at++;
  at = is('0') ? at + 1 : endOfDigits(bytes, at);
  if (is('.')) at = endOfDigits(bytes, at + 1);
  if (!is('e') && !is('E')) return at;
  return endOfDigits(bytes, is('+', at + 1) || is('-', at + 1) ? at + 2 : at + 1);
}

function endOfDigits(bytes: Buffer, start: number): number {
  let at = start;
  while (DIGITS[bytes[at] ?? 0]) at++;
  if (at === start) throw unexpected(bytes, at);
  return at;
}

function after(word: string, bytes: Buffer, at: number): number {
  for (let index = 0; index < word.length; index++, at++)
    if (bytes[at] !== word.charCodeAt(index)) throw unexpected(bytes, at);
  return at;
}

function unexpected(bytes: Buffer, at: number): SyntaxError {
  return new SyntaxError(at < bytes.length ? `invalid JSON at position ${at}` : 'JSON ends too early');
}

/** Whether trimmed bytes begin and end as an object or an array of objects does. Nothing else is checked. */
export function looksLikeObjects(bytes: Buffer): boolean {
  const opener = bytes[0] ?? 0;
  const object = opener === OPEN_ARRAY ? skipSpace(bytes, 1) : 0;
  const next = bytes[skipSpace(bytes, object + 1)];
  return (
    bytes[object] === OPEN_OBJECT &&
    (next === QUOTE || next === OPEN_OBJECT + 2) &&
    bytes.at(-1) === opener + 2
  );
}

function skipSpace(bytes: Buffer, at: number): number {
  while (at < bytes.length && isSpace(bytes[at])) at++;
  return at;
}

export function trimSpace(bytes: Buffer): Buffer {
  const start = skipSpace(bytes, 0);
  let end = bytes.length;
  while (end > start && isSpace(bytes[end - 1])) end--;
  return end - start === bytes.length ? bytes : bytes.subarray(start, end);
}

/** Takes off a byte order mark, which JSON forbids and some programs on Windows write. */
export function withoutBom(bytes: Buffer): Buffer {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;
}

function isSpace(byte: number | undefined): boolean {
  return byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09;
}

/** Has a 1 for each byte that matches. */
function tableOf(pattern: RegExp): Uint8Array {
  return new Uint8Array(256).map((_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}
