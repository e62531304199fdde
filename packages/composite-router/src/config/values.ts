// The kinds of value that a configuration is made of. YAML scalars arrive as the text that was typed,
// so each kind also reads its text form. No message repeats a value, since any may be a secret.

import { timerDelay } from '@toolweave/host-io';
import { SWITCH_WORDS, unknownKeyMessage } from '@toolweave/host-io/yaml';
import * as z from 'zod';
import { parseDuration } from './duration.ts';

export const text = z.string({
  error: ({ input }) => (input === undefined ? 'is missing. Add it.' : 'must be text. Put it in quotes.'),
});

export const requiredText = text.min(1, 'is empty. Give it a value.');

/** Text where the empty string, like no value at all, means "not set". */
export function optional(schema: z.ZodType<string, string> = text) {
  return z.preprocess((value) => (value === '' ? undefined : value), schema.optional()).optional();
}

export function flag(fallback: boolean) {
  const { truthy, falsy } = SWITCH_WORDS;
  return z
    .union([z.boolean(), z.stringbool({ truthy, falsy })], 'must be true or false.')
    .meta({ enum: [true, false, ...truthy, ...falsy, null] })
    .default(fallback);
}

/** One of `options`, by default the first. */
export function choice<const Option extends string>(...options: [Option, ...Option[]]) {
  return z.enum(options, `must be one of: ${options.join(', ')}.`).default(options[0]);
}

export function count({ fallback, min = 1, max }: { fallback: number; min?: number; max?: number }) {
  const message = `must be a whole number ${max ? `from ${min} to ${max}` : `of at least ${min}`}.`;
  const inRange = (value: number) => Number.isSafeInteger(value) && value >= min && value <= (max ?? value);
  const digits = z.string().regex(/^\d+$/).transform(Number);
  const number = z
    .number(message)
    .refine(inRange, message)
    .meta({ type: 'integer', minimum: min, maximum: max });
  return z.preprocess((value) => digits.safeParse(value).data ?? value, number).default(fallback);
}

/** Whole milliseconds that are safe to give to a timer. Zero or less stands for `fallback`. */
export function duration(fallback: number) {
  const milliseconds = z
    .number('must be a duration with a unit, such as 30s, 500ms or 1h30m.')
    .meta({ format: 'go-duration' })
    .transform((ms) => (ms > 0 ? timerDelay(Math.round(ms) || 1) : fallback));
  return z
    .preprocess((value) => (typeof value === 'string' ? parseDuration(value) : value), milliseconds)
    .default(fallback);
}

export function list<Item extends z.ZodType>(item: Item) {
  return z.array(item, 'must be a list. Write [a, b], or start each line with "- ".').readonly().prefault([]);
}

/** A list of mappings in which no two have the same `key`. */
export function keyedList<Item extends z.ZodType>(key: string, item: Item) {
  return list(item).superRefine(
    (items, context) => {
      const seen = new Map<string, number>();
      for (const [index, entry] of items.entries()) {
        const id = isMapping(entry) && entry[key];
        if (typeof id !== 'string' || id === '') continue;
        const first = seen.get(id);
        if (first === undefined) seen.set(id, index);
        else
          context.addIssue({
            code: 'custom',
            path: [index, key],
            message: `is the same as in entry [${first}]. Change or remove one of them.`,
          });
      }
    },
    { when: ({ value }) => Array.isArray(value) },
  );
}

/** Names with a text each, like headers. A name without a value has the empty text. */
export function dictionary(name: z.ZodType<string, string>, value: z.ZodType<string, string>) {
  return z
    .record(
      name,
      z.preprocess((entry) => (entry === null ? '' : entry), value),
      {
        error: (issue) =>
          issue.code === 'invalid_key'
            ? issue.issues[0]?.message
            : 'must be a mapping. Write each entry as "NAME: value".',
      },
    )
    .readonly()
    .prefault({});
}

/** A mapping with no keys but those of `shape`. A null counts as absent. `remedies` are for known wrong keys. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape, remedies: Record<string, string> = {}) {
  const known = Object.keys(shape);
  const object = z.object(shape, 'must be a mapping. Write each entry as "key: value".');

  return z.preprocess((input, context) => {
    if (!isMapping(input)) return input;
    for (const key of Object.keys(input).filter((key) => !Object.hasOwn(shape, key))) {
      // An issue of this code, unlike others, lets the rest of the mapping be checked too.
      context.issues.push({
        code: 'unrecognized_keys',
        keys: [key],
        input,
        path: [key],
        message: unknownKeyMessage(key, known, remedies),
        continue: true,
      });
    }
    return withoutAbsent(input);
  }, object.overwrite(withoutAbsent).readonly());
}

function withoutAbsent<T extends object>(object: T): T {
  const present = Object.entries(object).filter(([, value]) => value !== null && value !== undefined);
  // Only keys without a value are gone, which T already allows for.
  return Object.fromEntries(present) as T;
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
