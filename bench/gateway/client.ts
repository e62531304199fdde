import { equal } from 'node:assert/strict';
import { Agent, type IncomingMessage, request } from 'node:http';
import { createParser } from 'eventsource-parser';

/** Streamable HTTP of 2025-11-25 or 2026-07-28, or the HTTP+SSE transport of 2024-11-05. */
export type Dialect = 'legacy' | 'modern' | 'sse';

export interface Tool {
  name: string;
  description: string;
  inputSchema: { properties: object };
}

export interface Result {
  tools?: Tool[];
  nextCursor?: string;
  content?: { text: string }[];
}

type Headers = Record<string, string>;

const TIMEOUT_MS = 60_000;
const CLIENT_INFO = { name: 'bench', version: '1' };
const MODERN_META = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientInfo': CLIENT_INFO,
  'io.modelcontextprotocol/clientCapabilities': {},
};

/** An MCP client with no SDK, so that the load costs little and is the same for every gateway. */
export class Client implements Disposable {
  readonly #agent = new Agent({ keepAlive: true, timeout: 4000 });
  readonly #waiting = new Map<number, PromiseWithResolvers<Result>>();
  readonly #port: number;
  readonly #dialect: Dialect;
  readonly #headers: Headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  #path: string;
  #lastId = 0;

  constructor(port: number, dialect: Dialect, path = '/mcp') {
    this.#path = path;
    this.#port = port;
    this.#dialect = dialect;
  }

  async connect(): Promise<void> {
    // Without a name, each stateless call would get a process of its own.
    if (this.#dialect === 'modern') return void (this.#path += '?client=bench');
    if (this.#dialect === 'sse') {
      const stream = await this.#send('GET');
      equal(stream.statusCode, 200);
      this.#path = await new Promise((resolve, reject) => {
        this.#readEvents(
          stream.on('close', () => reject(new Error('No endpoint was named'))),
          resolve,
        );
      });
    }
    const protocolVersion = '2025-11-25';
    await this.request('initialize', { protocolVersion, capabilities: {}, clientInfo: CLIENT_INFO });
    this.#headers['mcp-protocol-version'] = protocolVersion;
    (await this.#send('POST', { jsonrpc: '2.0', method: 'notifications/initialized' })).resume();
  }

  async request(method: string, params: { name?: string; [key: string]: unknown } = {}): Promise<Result> {
    const id = ++this.#lastId;
    const answer = Promise.withResolvers<Result>();
    this.#waiting.set(id, answer);
    using _limit = setTimeout(() => answer.reject(new Error(`${method} got no answer`)), TIMEOUT_MS);

    const isModern = this.#dialect === 'modern';
    const message = {
      jsonrpc: '2.0',
      id,
      method,
      params: isModern ? { ...params, _meta: MODERN_META } : params,
    };
    const routing = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': method };
    const headers = isModern ? { ...routing, ...(params.name && { 'mcp-name': params.name }) } : {};
    this.#send('POST', message, headers)
      .then((response) => this.#readAnswer(response, id))
      .catch(answer.reject);
    return await answer.promise;
  }

  /** Every page of the list. */
  async listTools(cursor?: string): Promise<Tool[]> {
    const { tools = [], nextCursor } = await this.request('tools/list', { cursor });
    return nextCursor ? [...tools, ...(await this.listTools(nextCursor))] : tools;
  }

  [Symbol.dispose](): void {
    this.#agent.destroy();
  }

  #send(method: string, message?: object, extra?: Headers): Promise<IncomingMessage> {
    const target = { host: '127.0.0.1', port: this.#port, path: this.#path, agent: this.#agent };
    return new Promise((resolve, reject) => {
      request({ ...target, method, headers: { ...this.#headers, ...extra } }, resolve)
        .on('error', reject)
        .end(JSON.stringify(message));
    });
  }

  async #readAnswer(response: IncomingMessage, id: number): Promise<void> {
    const { 'mcp-session-id': session, 'content-type': type } = response.headers;
    if (typeof session === 'string') this.#headers['mcp-session-id'] = session;
    if (response.statusCode === 202) return void response.resume();
    if (type?.startsWith('text/event-stream')) return this.#readEvents(response);
    let body = '';
    response.setEncoding('utf8').on('data', (chunk: string) => (body += chunk));
    await new Promise((resolve, reject) => response.on('end', resolve).on('error', reject));
    equal(response.statusCode, 200, body);
    equal(this.#receive(body), id);
  }

  #readEvents(stream: IncomingMessage, onEndpoint?: (path: string) => void): void {
    const parser = createParser({
      onEvent: ({ event, data }) => (event === 'endpoint' ? onEndpoint?.(data) : data && this.#receive(data)),
    });
    stream.setEncoding('utf8').on('data', (chunk: string) => parser.feed(chunk));
  }

  #receive(text: string): number {
    const { id, result, error } = JSON.parse(text);
    const answer = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) answer?.reject(new Error(error.message));
    else answer?.resolve(result);
    return id;
  }
}
