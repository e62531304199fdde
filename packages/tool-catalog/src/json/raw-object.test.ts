import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Frame } from './frame.ts';
import { RawObject, readJson } from './raw-object.ts';
import { MAX_DEPTH } from './scanner.ts';

const seeded = { seed: 20260728, numRuns: 2000 };
const open = (text) => RawObject.from(readJson(text));
const check = (text) => readJson(text).toString();

function accepts(parse, text) {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

describe('readJson', () => {
  test('agrees with JSON.parse on documents with one character changed', async () => {
    const characters = fc.constantFrom('', '\0', '\n', '\u00a0', '\ufeff', ...'"\\{}[],:01-+.eu t'.split(''));
    await fc.assert(
      fc.property(fc.json(), fc.nat(), fc.nat(1), characters, (json, position, dropped, character) => {
        const at = position % (json.length + 1);
        const text = json.slice(0, at) + character + json.slice(at + dropped);
        expect(accepts(check, text)).toBe(accepts(JSON.parse, text));
      }),
      seeded,
    );
  });

  test('judges each byte of a string as JSON.parse does, wherever it falls in a block or after the last', () => {
    const plain = Array.from({ length: 18 }, (_, length) => 'a'.repeat(length));
    const texts = [...plain, 'é', 'aé', '\\', 'a\\', '\\u00a'].flatMap((before) =>
      ['aaaa', 'a'.repeat(20)].flatMap((rest) =>
        Array.from({ length: 0x100 }, (_, code) => `"${before}${String.fromCharCode(code)}${rest}"`),
      ),
    );
    expect(texts.filter((text) => accepts(check, text) !== accepts(JSON.parse, text))).toEqual([]);
  });

  test('takes out line breaks between tokens, and nothing else', () => {
    expect(check('\r\n{ "a\\n":\r\n[1.0,\n2] }\n')).toBe('{ "a\\n":[1.0,2] }');
  });

  test('refuses nesting past the limit, however deep', () => {
    const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
    expect(check(nested(MAX_DEPTH))).toBe(nested(MAX_DEPTH));
    for (const depth of [MAX_DEPTH + 1, 1_000_000]) expect(() => check(nested(depth))).toThrow('256 levels');
  });

  test('takes a string of millions of escapes', () => {
    expect(open(JSON.stringify({ a: '"\\'.repeat(2_000_000), b: 1 })).raw('b')).toBe('1');
  });
});

describe('RawObject', () => {
  test('splits any object as JSON.parse reads it, and joins it to the same value', async () => {
    await fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.nat(2), (value, indent) => {
        const text = JSON.stringify(value, null, indent);
        const object = open(text);
        expect(Object.fromEntries(object.entries().map(([key, raw]) => [key, JSON.parse(raw)]))).toEqual(
          JSON.parse(text),
        );
        expect(JSON.parse(object.toString())).toEqual(JSON.parse(text));
      }),
      seeded,
    );
  });

  test('an edit leaves every other member as it was written, and in its place', () => {
    const object = open('{"n":9007199254740993,"name":"a","\\u0078":[1.0, {}],"gone":1}');
    expect(object.withString('name', 'b"').without('gone').with('new', 'true').toString()).toBe(
      '{"n":9007199254740993,"name":"b\\"","\\u0078":[1.0, {}],"new":true}',
    );
  });

  test('a key that we act on must not repeat, however it is escaped, and any other may', () => {
    const object = open('{"name":"a","n\\u0061me":"b","id":1}');
    expect(() => object.string('name')).toThrow('"name" is repeated');
    expect(object.with('id', '2').toString()).toBe('{"name":"a","n\\u0061me":"b","id":2}');
  });
});

describe('a large message', () => {
  const large = JSON.stringify('é"\n'.repeat(100_000));
  const message = () => Buffer.from(`{"small":{"a":"é"},"result":{"content":[{"uri":"a","blob":${large}}]}}`);
  const slicesOf = (raw) => new Frame([raw]).pieces.filter((piece) => typeof piece !== 'string');

  test('gives its large value as a slice of itself, also when the objects round it are edited', () => {
    const bytes = message();
    const result = RawObject.from(readJson(bytes)).object('result');
    const edited = result.updateEach('content', (block) => block.withString('uri', 'b')).with('new', '1');
    expect(slicesOf(edited).map(({ buffer }) => buffer === bytes.buffer)).toEqual([true]);
    expect(edited.toString()).toBe(`{"content":[{"uri":"b","blob":${large}}],"new":1}`);
    expect(new Frame([edited]).size).toBe(Buffer.byteLength(edited.toString()));
  });

  test('is not kept alive by a small value', () => {
    expect(RawObject.from(readJson(message())).object('small').heldBytes).toBe(10);
  });

  test('is counted whole, and once, by whatever keeps slices of it', () => {
    const bytes = Buffer.from(`{"a":${large},"b":${large},"dropped":${large}}`);
    const kept = RawObject.from(readJson(bytes)).without('dropped');
    expect(kept.heldBytes).toBe(bytes.length + '{"a":,"b":}'.length);
  });

  test('does not keep alive a buffer that is mostly something else', () => {
    const padded = Buffer.concat([message(), Buffer.alloc(1_000_000, ' ')]);
    expect(RawObject.from(readJson(padded)).heldBytes).toBe(message().length);
  });
});
