import { type Frame, RawObject } from '@toolweave/tool-catalog/json';
import { raceSignal } from 'race-signal';
import { withEverything } from '../../catalog/identity.ts';
import { ListWatcher } from '../../catalog/list-watcher.ts';
import type { Dispatcher } from '../../dispatch/dispatcher.ts';
import { routingKey, type View } from '../../dispatch/view.ts';
import { outcomeUnknown } from '../../error.ts';
import type { Arrival, Audience, Client, Context, Request } from '../../exchange/request.ts';
import { InFlight } from '../../in-flight.ts';
import { withoutTasks } from '../../protocol/capabilities.ts';
import {
  formatNotification,
  type Message,
  type Outcome,
  type RequestMessage,
  withMeta,
} from '../../protocol/message.ts';
import { invalidParams, MalformedRequest, methodNotFound, RpcError } from '../../protocol/rpc-error.ts';
import {
  Code,
  FAMILIES,
  isAtLeast,
  LATEST_LEGACY_VERSION,
  LEGACY_VERSIONS,
  LOG_LEVELS,
} from '../../protocol/vocabulary.ts';
import type { SessionState } from '../../sessions/record.ts';
import { type Tenant } from '../../tenants/tenant.ts';
import { answerFor, arrivalOf, cancelled, type Origin, programIn, withoutEnvelope } from '../origin.ts';
import { firstRootOf } from './project.ts';
import { Questions } from './questions.ts';
import { toLegacyResult } from './results.ts';
import { Subscriptions } from './subscriptions.ts';

/** How a session reaches its client outside any request. */
export interface Connection {
  readonly client: Client;
  push(this: void, message: Frame): void;
  /** Whether what is pushed arrives now. */
  isOpen(): boolean;
  /** Hears that the session's `state()` has changed. */
  onChange?(this: void): void;
}

/** A client of 2025-11-25 or earlier, from its `initialize` on, whatever transport it came by. */
export class LegacySession {
  readonly client: Client;
  readonly version: string;
  readonly #dispatcher: Dispatcher;
  readonly #capabilities: RawObject;
  readonly #push: (message: Frame) => void;
  readonly #onChange: Connection['onChange'];
  readonly #requests = new InFlight<string, AbortController>();
  readonly #subscriptions = new Subscriptions();
  readonly #questions = new Questions();
  readonly #lists: ListWatcher;
  /** The era that the client would speak to a server directly. */
  #era: Context['era'];
  #logLevel: string | undefined;
  #offered = RawObject.empty;
  /** The project's folder, from the URL or the client's roots. */
  #project: Promise<string | undefined> | undefined;
  #knownProject: string | undefined;
  #isInitialized = false;
  /** Why it is closed, if it is. */
  #closure: string | undefined;

  constructor(dispatcher: Dispatcher, hello: RawObject, tenant: Tenant, connection: Connection) {
    const { client, push } = connection;
    const wanted = hello.string('protocolVersion');
    if (wanted === undefined) throw new MalformedRequest('"protocolVersion" must be a string');
    this.version = LEGACY_VERSIONS.includes(wanted) ? wanted : LATEST_LEGACY_VERSION;
    this.#dispatcher = dispatcher;
    this.#push = push;
    this.#onChange = connection.onChange;
    this.#knownProject = tenant.project;
    this.#capabilities = withoutTasks(RawObject.from(hello.raw('capabilities')) ?? RawObject.empty);
    if (tenant.project) this.#project = Promise.resolve(tenant.project);
    this.client = client;
    this.#era = dispatcher.refusedProbes.has(tenant.caller, hello.object('clientInfo')) ? 'modern' : 'legacy';
    client.program = programIn(hello.object('clientInfo'));
    client.session = { ...this.#audience(push), isAway: () => !this.#isInitialized || !connection.isOpen() };
    this.#lists = new ListWatcher(client, (family) => {
      if (this.#offered.has(family)) push(formatNotification(`notifications/${family}/list_changed`));
    });
  }

  state(): SessionState {
    const hello = RawObject.of({ protocolVersion: this.version, clientInfo: { name: this.client.program } });
    return {
      hello: hello.with('capabilities', this.#capabilities).toString(),
      era: this.#era,
      offered: this.#offered.toString(),
      logLevel: this.#logLevel,
      project: this.#knownProject,
      subscriptions: this.#subscriptions.uris,
      lists: this.#lists.seen,
    };
  }

  /** Goes on from another process's `state()`, in place of `initialize`. */
  restore(
    { era, offered, logLevel, project, subscriptions, lists = {} }: SessionState,
    questionPrefix: string,
  ): void {
    this.#era = era;
    const { projects } = this.#dispatcher;
    this.#isInitialized = true;
    this.#offered = RawObject.from(offered) ?? RawObject.empty;
    this.#logLevel = logLevel;
    this.#subscriptions.restore(subscriptions);
    this.#lists.seen = lists;
    this.#questions.prefix = questionPrefix;
    // This process may not let clients choose a folder.
    if (!project || !projects || projects.refusal?.()) return;
    this.#knownProject = project;
    this.#project = Promise.resolve(project);
  }

  /** Answers a request. One that the client has cancelled gets no answer. */
  async handle({ id, method, params }: RequestMessage, origin: Origin): Promise<Outcome | undefined> {
    if (this.#requests.has(id))
      return RpcError.of(Code.InvalidRequest, 'A request with this id is still running');
    const cancellation = new AbortController();
    if (this.#closure) cancellation.abort(outcomeUnknown(this.#closure));
    this.#requests.set(id, cancellation);
    let outcome: Outcome;
    try {
      const audience = this.#audience((message) => origin.send(message) || this.#push(message));
      const context = this.#context(
        audience,
        cancellation.signal,
        origin,
        arrivalOf(id, this.version, origin),
      );
      outcome = await this.#serve(
        { method, params: withMeta(params, withoutEnvelope) },
        origin.tenant,
        context,
      );
    } catch (error) {
      outcome = answerFor(cancellation.signal.reason ?? error, this.#dispatcher.logger);
    }
    this.#requests.delete(id);
    return cancellation.signal.reason?.code === 'CANCELLED' && !this.#closure ? undefined : outcome;
  }

  /** Ends a running request, which is answered with this error. */
  stop(id: string, reason: Error): void {
    this.#requests.get(id)?.abort(reason);
  }

  /** Switches to the config and access that a new stream comes with, as a request would. */
  async follow(tenant: Tenant, headers: Origin['headers']): Promise<void> {
    const lasting = (signal: AbortSignal) => this.#context(this.#audience(this.#push), signal, { headers });
    if (this.#lacksProject(tenant)) return;
    using view = await this.#dispatcher.view(
      { ...tenant, project: await this.#project },
      lasting(this.#dispatcher.draining),
    );
    this.#lists.follow(view);
    await this.#subscriptions.follow(view, lasting);
  }

  accept(message: Exclude<Message, RequestMessage>): void {
    if (message.kind === 'response') this.#questions.answer(message);
    else if (message.method === 'notifications/roots/list_changed')
      this.#dispatcher.clients.tell(this.client, { roots: true });
    else if (message.method === 'notifications/initialized') {
      this.#isInitialized = true;
      this.#dispatcher.clients.tell(this.client, { initialized: true });
    } else if (message.method === 'notifications/cancelled') {
      this.#requests.get(message.params.raw('requestId') ?? '')?.abort(cancelled());
    }
  }

  /** Lets go of what waits for a client that seems to have exited. Subscriptions are made again if it is back. */
  suspend(): void {
    this.#questions.close();
    this.#subscriptions.suspend();
  }

  async close(reason = 'the session ended while it ran'): Promise<void> {
    this.#closure = reason;
    this.#lists[Symbol.dispose]();
    for (const running of this.#requests.values()) running.abort(outcomeUnknown(reason));
    this.#subscriptions.close();
    this.#questions.close();
    await this.#dispatcher.clients.release(this.client);
  }

  async #serve(request: Request, tenant: Tenant, context: Context): Promise<RawObject> {
    const { method, params } = request;
    if (method === 'ping') return RawObject.empty;
    if (method === 'logging/setLevel') return this.#setLevel(params.string('level') ?? '');
    if (method === 'resources/unsubscribe') {
      this.#subscriptions.remove(routingKey(params, 'uri'));
      this.#onChange?.();
      return RawObject.empty;
    }
    if (method.startsWith('tasks/')) throw methodNotFound(method);

    const isGreeting = method === 'initialize';
    if (!isGreeting && this.#lacksProject(tenant)) this.#askForProject(context);
    const project = this.#project && (await raceSignal(this.#project, context.signal));
    const scope = project === tenant.project ? tenant : { ...tenant, project };
    const lasting = (signal: AbortSignal) => this.#context(this.#audience(this.#push), signal, context);
    const follow = (view: View) => {
      this.#lists.follow(
        view,
        FAMILIES.find((family) => method === `${family}/list`),
      );
      return this.#subscriptions.follow(view, lasting);
    };
    if (!isGreeting && method !== 'resources/subscribe') {
      const { result } = await this.#dispatcher.dispatch(request, context, scope, follow);
      return toLegacyResult(method, result);
    }

    using view = await this.#dispatcher.view(scope, context, request);
    await follow(view);
    context.signal.throwIfAborted();
    if (isGreeting) return this.#introduce(view, tenant);
    await this.#subscriptions.add(view, routingKey(params, 'uri'), lasting);
    this.#onChange?.();
    return RawObject.empty;
  }

  #askForProject(context: Context): void {
    this.#project = firstRootOf(context);
    this.#project.then(
      (folder) => {
        this.#knownProject = folder;
        this.#onChange?.();
      },
      // The next request asks again.
      () => (this.#project = undefined),
    );
  }

  /** Whether the client's roots decide its config and are not known yet. It can be asked only after `initialize`. */
  #lacksProject(tenant: Tenant): boolean {
    return !this.#project && this.#capabilities.has('roots') && this.#dispatcher.needsProject(tenant);
  }

  #introduce({ catalog: { identity } }: View, tenant: Tenant): RawObject {
    const { capabilities } = identity;
    this.#offered = withoutTasks(this.#lacksProject(tenant) ? withEverything(capabilities) : capabilities);
    return RawObject.of({ protocolVersion: this.version, instructions: identity.instructions })
      .with('capabilities', this.#offered)
      .with('serverInfo', identity.info);
  }

  #setLevel(logLevel: string): RawObject {
    if (!LOG_LEVELS.includes(logLevel))
      throw invalidParams(`"level" must be one of ${LOG_LEVELS.join(', ')}`);
    this.#logLevel = logLevel;
    this.#dispatcher.clients.tell(this.client, { logLevel });
    this.#onChange?.();
    return RawObject.empty;
  }

  #context(
    audience: Audience,
    signal: AbortSignal,
    { headers = {} }: Pick<Origin, 'headers'>,
    arrival?: Arrival,
  ): Context {
    const { client } = this;
    return {
      ...audience,
      client,
      era: this.#era,
      capabilities: this.#capabilities,
      signal,
      headers,
      logLevel: this.#logLevel,
      arrival,
    };
  }

  #audience(send: (message: Frame) => void): Audience {
    return {
      notify: (method, params) => {
        const level = method === 'notifications/message' ? this.#logLevel : undefined;
        if (!level || isAtLeast(params.string('level'), level)) send(formatNotification(method, params));
      },
      ask: (question, withdrawal) => this.#questions.ask(question, withdrawal, send),
    };
  }
}
