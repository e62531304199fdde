import { type CallContext, RawJson, rawArguments, type ToolClient } from '@toolweave/tool-catalog';
import { kindOf, type Raw, RawObject, readJson } from '@toolweave/tool-catalog/json';
import { ListWatcher } from '../catalog/list-watcher.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { messageOf, RouterError, type RouterErrorCode } from '../error.ts';
import type { Client, Context, Request, Requester } from '../exchange/request.ts';
import { hasCode, invalidParams, methodNotFound, RpcError } from '../protocol/rpc-error.ts';
import { Code } from '../protocol/vocabulary.ts';
import { newClient } from '../tenants/client.ts';
import { type Tenant } from '../tenants/tenant.ts';

const CAPABILITIES = RawObject.of({ elicitation: {} });

/** A session with the router from inside the process. It has links of its own until it is closed. */
export interface RouterToolSource extends Required<ToolClient>, AsyncDisposable {
  close(): Promise<void>;
}

export function createToolSource(dispatcher: Dispatcher, tenant: Tenant): RouterToolSource {
  const own = dispatcher.clients.connect(newClient(tenant), 'source');
  const clients = new Map<string | undefined, Client>([[tenant.caller?.id, own]]);
  const closing = new AbortController();
  const listeners = new Set<() => void>();
  const lists = new ListWatcher(own, (family) => {
    if (family === 'tools') for (const listener of listeners) queueMicrotask(listener);
  });

  async function send(request: Request, call: CallContext) {
    const signal = call.signal ? AbortSignal.any([call.signal, closing.signal]) : closing.signal;
    signal.throwIfAborted();
    // A host may pass several people's calls through one source, and they must not share links.
    const id = call.caller ?? tenant.caller?.id;
    const client =
      clients.get(id) ??
      dispatcher.clients.connect(
        newClient({ ...tenant, caller: id === undefined ? undefined : { id } }),
        'source',
      );
    clients.set(id, client);

    const context = contextFor({ client, era: 'modern', capabilities: CAPABILITIES }, signal, call);
    return await dispatcher.dispatch(request, context, tenant, (view) => lists.follow(view));
  }

  async function close(): Promise<void> {
    closing.abort(new RouterError('CLOSED', 'The tool source is closed'));
    lists[Symbol.dispose]();
    await Promise.all(clients.values().map((client) => dispatcher.clients.release(client)));
  }

  return {
    async list(options = {}) {
      const { catalog, result } = await send({ method: 'tools/list', params: RawObject.empty }, options);
      return (result.array('tools') ?? []).map((json) => ({
        definition: RawJson.fromText(json),
        origin: catalog.tools.get(RawObject.from(json)?.string('name') ?? '')?.id,
      }));
    },
    async call(name, args, call = {}) {
      const params = callParams(name, args, call);
      const { result } = await send({ method: 'tools/call', params }, call).catch((error: unknown) => {
        throw isServersRefusal(error) ? withCode(error, 'INVALID_ARGUMENTS') : error;
      });
      return RawJson.fromText(result.toString());
    },
    onChange(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

export function callParams(name: string, args: object, call: CallContext): RawObject {
  const given = validArguments(args);
  if (kindOf(given) !== 'object')
    throw invalidParams('The arguments must be a JSON object', 'INVALID_ARGUMENTS');
  return RawObject.of({ name, _meta: call.progress && { progressToken: 0 } }).with('arguments', given);
}

function validArguments(args: object): Raw {
  try {
    return readJson(rawArguments(args).text);
  } catch (error) {
    throw invalidParams(`The arguments are not valid JSON: ${messageOf(error)}`, 'INVALID_ARGUMENTS');
  }
}

/** Whether a server has refused a call's params. If it lists that tool, the arguments are at fault. */
export function isServersRefusal(error: unknown): error is RpcError {
  return hasCode(error, Code.InvalidParams) && error.isRelayed;
}

export function withCode({ body }: RpcError, code: RouterErrorCode): RpcError {
  return new RpcError(body, { isRelayed: true, code });
}

export function contextFor(requester: Requester, signal: AbortSignal, call: CallContext): Context {
  return {
    ...requester,
    signal,
    headers: {},
    logLevel: undefined,
    isUnattended: !call.ask,
    notify(method, params) {
      if (method !== 'notifications/progress') return;
      const update = JSON.parse(params.without('progressToken').toString());
      // The host's listener runs later, so that its throw cannot be taken for the server's fault.
      queueMicrotask(() => call.progress?.(update));
    },
    async ask({ method, params }, withdrawal) {
      if (method !== 'elicitation/create' || !call.ask) throw methodNotFound(method);
      return RawObject.of(await call.ask(JSON.parse(params.toString()), { signal: withdrawal }));
    },
  };
}
