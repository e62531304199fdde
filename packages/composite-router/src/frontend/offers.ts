import { RawObject } from '@toolweave/tool-catalog/json';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { newClient } from '../tenants/client.ts';
import type { Tenant } from '../tenants/tenant.ts';
import { contextFor } from './tool-source.ts';

/** Something other than a tool that a caller is shown. `name` is the exposed name, URI or URI template. */
export interface Offer {
  kind: 'prompt' | 'resource' | 'template';
  server: string;
  name: string;
}

export async function offersTo(
  dispatcher: Dispatcher,
  tenant: Tenant,
  signal: AbortSignal,
): Promise<Offer[]> {
  const client = dispatcher.clients.connect(newClient(tenant), 'source');
  await using _client = { [Symbol.asyncDispose]: () => dispatcher.clients.release(client) };
  const context = contextFor({ client, era: 'modern', capabilities: RawObject.empty }, signal, {});
  // The view for a request for one list has all the lists.
  using view = await dispatcher.view(tenant, context, { method: 'prompts/list', params: RawObject.empty });
  const { prompts, resources } = view.catalog;
  return [
    ...prompts.entries.map(({ id, name }): Offer => ({ kind: 'prompt', server: id.source, name })),
    ...resources.resources.map(({ source, uri }): Offer => ({ kind: 'resource', server: source, name: uri })),
    ...resources.templates.map(({ source, uri }): Offer => ({ kind: 'template', server: source, name: uri })),
  ];
}
