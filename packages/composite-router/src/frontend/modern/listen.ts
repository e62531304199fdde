import { randomUUID } from 'node:crypto';
import { onAbort, whenAborted } from '@toolweave/host-io';
import { itemsOf, RawObject, stringOf } from '@toolweave/tool-catalog/json';
import { ListWatcher } from '../../catalog/list-watcher.ts';
import type { Dispatcher } from '../../dispatch/dispatcher.ts';
import { MAX_TOPICS, watch } from '../../dispatch/watch.ts';
import type { Context, Topic } from '../../exchange/request.ts';
import { type RequestMessage, withMeta } from '../../protocol/message.ts';
import { hasCode, invalidParams } from '../../protocol/rpc-error.ts';
import { Code, FAMILIES, type Family, Meta } from '../../protocol/vocabulary.ts';
import type { Tenant } from '../../tenants/tenant.ts';

const MAX_EARLY_EVENTS = 1000;

/** Serves `subscriptions/listen` until the client leaves or the router shuts down. */
export async function listen(
  dispatcher: Dispatcher,
  tenant: Tenant,
  { id, params }: RequestMessage,
  outer: Context,
) {
  const filter = params.object('notifications');
  if (!filter) throw invalidParams('"notifications" must be an object');
  const uris = stringsOf(filter, 'resourceSubscriptions');
  const taskIds = stringsOf(filter, 'taskIds');
  if (uris.length + taskIds.length > MAX_TOPICS)
    throw invalidParams(`At most ${MAX_TOPICS} subscriptions are allowed`);

  using cleanup = new DisposableStack();
  const ending = cleanup.adopt(new AbortController(), (controller) => controller.abort());
  for (const signal of [outer.signal, dispatcher.draining, tenant.accessChanged])
    if (signal) cleanup.defer(onAbort(signal, () => ending.abort(signal.reason)));

  // The acknowledgement goes first, so events that come before it wait.
  const stamped = (fields: RawObject) => withMeta(fields, (meta) => meta.with(Meta.subscriptionId, id));
  let early: [string, RawObject][] | undefined = [];
  const notify = (method: string, event: RawObject) => {
    if (!early) outer.notify(method, stamped(event));
    else if (early.length < MAX_EARLY_EVENTS) early.push([method, event]);
  };
  // An unnamed client's subscriptions share links too, for as long as this request lasts.
  const client = outer.client.id === undefined ? { ...outer.client, id: randomUUID() } : outer.client;
  if (client !== outer.client) cleanup.defer(() => void dispatcher.clients.release(client));
  const context: Context = { ...outer, client, signal: ending.signal, notify, logLevel: undefined };

  const view = cleanup.use(await dispatcher.view(tenant, context));
  // When the config is dropped at the limit its subscriptions end, so the client must listen again.
  cleanup.defer(onAbort(view.composite.closed, () => ending.abort(view.composite.closed.reason)));
  const offered = view.catalog.identity.capabilities;
  // With a `configId`, a later config may add a kind of list that this one lacks.
  const families = FAMILIES.filter(
    (name) => filter.isTrue(`${name}ListChanged`) && (tenant.configId || offered.has(name)),
  );
  const announce = (family: Family) => {
    if (families.includes(family)) notify(`notifications/${family}/list_changed`, RawObject.empty);
  };
  const watcher = cleanup.use(new ListWatcher(client, announce));
  watcher.follow(view);
  if (tenant.configId) cleanup.use(dispatcher.configFollowers.add(tenant.configId, view.composite, watcher));
  cleanup.use(dispatcher.clients.hold(client));

  async function accepted(
    values: string[],
    topicOf: (value: string) => Topic,
  ): Promise<string[] | undefined> {
    const attempts = values.map((value) =>
      watch(view, topicOf(value), context).then(
        () => [value],
        (error: unknown) =>
          hasCode(error, Code.MissingRequiredClientCapability) ? Promise.reject(error) : [],
      ),
    );
    const subset = (await Promise.all(attempts)).flat();
    return subset.length > 0 ? subset : undefined;
  }
  const notifications = {
    ...Object.fromEntries(families.map((family) => [`${family}ListChanged`, true])),
    resourceSubscriptions: await accepted(uris, (uri) => ({ uri })),
    taskIds: await accepted(taskIds, (taskId) => ({ taskId })),
  };

  const held = early;
  early = undefined;
  notify('notifications/subscriptions/acknowledged', RawObject.of({ notifications }));
  for (const [method, event] of held) notify(method, event);

  await whenAborted(ending.signal);
  if (tenant.accessChanged?.aborted) families.forEach(announce);
  return stamped(RawObject.of({ resultType: 'complete' }));
}

function stringsOf(filter: RawObject, key: string): string[] {
  const texts = (itemsOf(filter.get(key)) ?? []).map(stringOf);
  if (!texts.every((text) => text !== undefined)) throw invalidParams(`"${key}" must hold strings`);
  return [...new Set(texts)];
}
