import { equal } from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import type { Tool } from './client.ts';
import type { Contender } from './contenders.ts';
import { cpuToFirstList, OVER_STDIO } from './first-list.ts';
import { type Gateway, SETTLE_MS, type Stage, startGateway } from './gateway.ts';
import { WITH_AND_WITHOUT_POLICY } from './policy.ts';
import type { Echoes } from './servers.ts';
import { Sizes } from './sizes.ts';
import { inTurns, type Samples } from './turns.ts';

/** One row of the table: each contender's samples, or why it has none. */
export interface Row {
  title: string;
  /** The most that Toolweave may cost, as a multiple of the floor. It must also be below every peer. */
  target?: number;
  /** The same, in the row's own unit. */
  limit?: number;
  /** Toolweave need be below only the Node and Python peers. */
  exemptsCompiled?: true;
  /** It has no target, not even against the peers. */
  isComparison?: true;
  samples: Samples;
}

type Measure = (contenders: Contender[], stage: Stage) => Promise<Row[]>;

interface Load {
  count: number;
  inFlight: number;
  act(gateway: Gateway, index: number): Promise<void>;
  /** Gets the size after each round. */
  sizes?: Sizes;
}

const WARM_UP_ROUNDS = 6;
const ROUNDS = 7;
/** A slow gateway's round ends early. */
const ROUND_MS = 1500;
const IDLE_MS = 1000;

const STDIO: Echoes = { transport: 'stdio' };
const CALLS: Load = {
  count: 5000,
  inFlight: 32,
  act: (gateway, index) => gateway.echo(`This is call number ${index}, and its answer is checked`),
};
/** A hundred bytes of JSON, with what a source file has: line breaks and quotes to escape. */
const LINE =
  'export const greeting = "Hello, world"; // A line like those of a large file that a tool reads.\n ';

export const MEASURES: Record<string, Measure> = {
  stdio: async (contenders, stage) => {
    const sizes = new Sizes();
    const samples = await underLoad(contenders, STDIO, stage, { ...CALLS, sizes }, 1);
    return [
      { title: 'CPU a call, stdio server (µs)', target: 1.5, samples },
      { title: 'Memory under those calls (MB)', isComparison: true, samples: sizes.beside(samples) },
    ];
  },
  policy: async (_contenders, stage) => {
    const samples = await underLoad(WITH_AND_WITHOUT_POLICY, STDIO, stage, CALLS, 1);
    return [{ title: 'CPU a call with ten rules, a rate limit and audit (µs)', target: 1.3, samples }];
  },
  single: async (contenders, stage) => {
    const samples = await underLoad(contenders, STDIO, stage, { ...CALLS, count: 2000, inFlight: 1 }, 1);
    return [{ title: 'CPU a call, stdio server, one at a time (µs)', target: 1.6, samples }];
  },
  http: async (contenders, stage) => {
    const able = contenders.filter(({ fronts }) => fronts !== 'one-command');
    const samples = await underLoad(able, { transport: 'http' }, stage, CALLS, 1);
    return [{ title: 'CPU a call, HTTP server (µs)', target: 1.5, samples }];
  },
  large: async (contenders, stage) => {
    const load: Load = { count: 5, inFlight: 1, act: (gateway) => gateway.echo(LINE, 100_000) };
    const samples = await underLoad(contenders, STDIO, stage, load, 1000);
    return [{ title: 'CPU for a 10 MB result (ms)', target: 2, samples }];
  },
  peak: async (contenders, stage) => {
    const withoutPeers = contenders.filter(({ role }) => role !== 'peer');
    const rows: Row[] = [];
    for (const count of [1, 20]) {
      const samples = await inTurns(withoutPeers, 0, 3, async (contender) => {
        using gateway = await startGateway(contender, STDIO, stage);
        await pause(IDLE_MS);
        const growth = await gateway.growthIn(async () => {
          for (let done = 0; done < count; done++) await gateway.echo(LINE, 100_000);
        });
        return growth / 1e6;
      });
      const title = `Peak memory above idle, ${count} × a 10 MB result (MB)`;
      rows.push(count === 1 ? { title, limit: 40, samples } : { title, samples });
    }
    return rows;
  },
  list: async (contenders, stage) => {
    const load: Load = { count: 10, inFlight: 1, act: async (gateway) => checkList(await gateway.list()) };
    const samples = await underLoad(contenders, { ...STDIO, tools: 5000 }, stage, load, 1000);
    return [{ title: 'CPU to list 5,000 tools (ms)', target: 1.5, samples }];
  },
  start: async (contenders, stage) => {
    const sizes = new Sizes();
    const samples = await inTurns(contenders, 0, 5, async (contender) => {
      using gateway = await startGateway(contender, { ...STDIO, count: 10 }, stage);
      const cpu = gateway.cpu();
      await pause(IDLE_MS);
      sizes.note(contender, gateway);
      return cpu / 1000;
    });
    return [
      { title: 'Memory when idle (MB)', exemptsCompiled: true, samples: sizes.beside(samples) },
      { title: 'CPU to first call, 10 servers (ms)', exemptsCompiled: true, samples },
    ];
  },
  window: async (_contenders, stage) => {
    const samples = await inTurns(OVER_STDIO, 0, 5, (contender) => cpuToFirstList(contender, stage));
    return [{ title: 'CPU to first list over stdio, 10 servers (ms)', samples }];
  },
};

function checkList(tools: Tool[]): void {
  const whole = tools.filter(
    ({ inputSchema }) => Object.keys(inputSchema.properties).join() === 'text,times',
  );
  equal(new Set(whole.map(({ description }) => description)).size, 5000);
}

/** Gives the CPU of one act, in units of `microseconds`. */
async function underLoad(
  contenders: Contender[],
  echoes: Echoes,
  stage: Stage,
  load: Load,
  microseconds: number,
) {
  using stack = new DisposableStack();
  const gateways = new Map<Contender, Gateway>();
  return await inTurns(contenders, WARM_UP_ROUNDS, ROUNDS, async (contender) => {
    const gateway = gateways.get(contender) ?? stack.use(await startGateway(contender, echoes, stage));
    gateways.set(contender, gateway);
    const before = gateway.cpu();
    const endAt = performance.now() + ROUND_MS;
    let done = 0;
    const work = async () => {
      while (done < load.count && performance.now() < endAt) await load.act(gateway, done++);
    };
    await Promise.all(Array.from({ length: load.inFlight }, work));
    await pause(SETTLE_MS);
    load.sizes?.note(contender, gateway);
    return (gateway.cpu() - before) / done / microseconds;
  });
}
