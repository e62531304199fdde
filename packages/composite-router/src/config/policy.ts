// The settings of rules and limits. They stand apart from policy/, so that reading a file loads none of that.
import * as z from 'zod';
import { count, duration, isMapping, list, mapping, requiredText } from './values.ts';

const globs = z
  .array(requiredText, 'must be a list. Write [a, b], or start each line with "- ".')
  .min(1, 'is empty, so nothing would match. Name something, or remove the key.')
  .readonly()
  .optional();

const selectorKeys = {
  tools: globs.describe(
    'Globs of tools, on the listed name, server__tool or server.tool. With no tools, prompts or resources, the entry is about all three.',
  ),
  prompts: globs.describe('Globs of prompts, likewise.'),
  resources: globs.describe(
    "Globs of resources, on the listed URI or the server's own. A URI that can be read in several ways gets the stricter outcome.",
  ),
  callers: globs.describe(
    'Globs of callers, on their name in auth.callers or their id. Without authentication only * matches.',
  ),
};

/** A key with no value would count as absent, and so widen the entry to every call. It is an error instead. */
function entry<Shape extends z.ZodRawShape>(shape: Shape) {
  const withoutGaps = (input: unknown) =>
    isMapping(input)
      ? Object.fromEntries(Object.entries(input).map(([key, value]) => [key, value === null ? '' : value]))
      : input;
  return z.preprocess(withoutGaps, mapping(shape));
}

const ruleSchema = entry({
  ...selectorKeys,
  when: z
    .string('must be text. Put it in quotes.')
    .min(1, 'is empty. Put an expression that starts with "!" in quotes.')
    .optional()
    .describe('A CEL expression over args, tool and caller. Put one that starts with ! in quotes.'),
  action: z
    .enum(['allow', 'ask', 'deny'], 'must be one of: allow, ask, deny.')
    .describe('What happens to a call that matches.'),
  message: requiredText.optional().describe('Told to the model with deny, and to the user with ask.'),
});

const rateLimitSchema = entry({
  ...selectorKeys,
  calls: count({ fallback: 0 }).unwrap().describe('How many calls each caller may make.'),
  per: duration(0)
    .unwrap()
    .refine((ms) => ms >= 1000, 'must be at least 1s.')
    // A count is dropped by a timer, and one for more than 24.8 days fires at once.
    .refine((ms) => ms <= 24 * 24 * 3_600_000, 'must be at most 576h, which is 24 days.')
    .describe('In how long a time, from 1s to 576h.'),
});

/** The keys of rules and limits, for a `ConfigExtension` or to check a program's own settings. */
export const limitKeys = {
  rules: list(ruleSchema).describe('The first that matches a call decides it. With none, it is allowed.'),
  rateLimits: list(rateLimitSchema).describe('Every entry that matches a call counts it.'),
  maxOutputBytes: count({ fallback: 0, min: 1024 })
    .unwrap()
    .optional()
    .describe("A tool's result is cut to this size, and read_output gives the rest."),
};

/** Which calls an entry is about. With none of `tools`, `prompts` and `resources`, it is about all three. */
export type Selector = z.output<z.ZodObject<typeof selectorKeys>>;
export type Rule = z.output<typeof ruleSchema>;
/** `per` is in milliseconds. */
export type RateLimit = z.output<typeof rateLimitSchema>;
