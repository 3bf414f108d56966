import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer, json } from 'node:stream/consumers';
import { InputError } from '../../engine/errors.ts';
import type { Host } from '../../preload/host.ts';
import { answer } from '../services/messages.ts';
import { SECURITY_HEADERS, servePage } from '../services/site.ts';

export interface BrowserHost {
  /** Holds the token, as the first segment of its path, so that every relative request of the page carries it. */
  address: string;
  /** An address that leads to `address`, once. It is for a browser's command line, which other users can read. */
  newTicket(): string;
  server: Server;
}

export async function startServer(host: Host, root: string, port: number): Promise<BrowserHost> {
  const token = newSecret();
  let ticket: string | undefined;
  const server = createServer((request, response) => {
    respond(request, response).catch(() => send(response, 400, 'text/plain', 'Bad request'));
  });

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '', 'http://127.0.0.1');
    const [, given, ...segments] = url.pathname.split('/');
    const hasTicket = ticket !== undefined && isSame(given, ticket);
    if (!isFromOurPage(request) || !(hasTicket || isSame(given, token))) {
      return send(response, 403, 'text/plain', 'Open the address that `rayscope serve` printed.');
    }
    if (hasTicket) ticket = undefined;
    if (hasTicket || segments.length === 0) return void response.writeHead(302, { Location: `/${token}/` }).end();

    if (request.method === 'POST' && segments[0] === 'host') {
      // The body holds the arguments, unless it holds bytes, which are always a message's last argument.
      const type = request.headers['content-type'];
      const args = type === 'application/json' ? await json(request) : JSON.parse(url.searchParams.get('args') ?? '[]');
      if (type === 'application/octet-stream') args.push(await buffer(request));
      const reply = await answer(host, segments[1], args);
      return 'value' in reply && reply.value instanceof Uint8Array
        ? send(response, 200, 'application/octet-stream', reply.value)
        : send(response, 200, 'application/json', JSON.stringify(reply));
    }

    const page = await servePage(root, segments.join('/'));
    response.writeHead(page.status, Object.fromEntries(page.headers)).end(Buffer.from(await page.arrayBuffer()));
  }

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw new InputError(`Cannot listen on port ${port}: ${cause}. With --port 0 a free one is picked.`);
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  function newTicket(): string {
    ticket = newSecret();
    return `${origin}/${ticket}`;
  }
  return { address: `${origin}/${token}/`, newTicket, server };
}

const newSecret = (): string => randomBytes(18).toString('hex');

/** The Host check stops DNS rebinding, and the Origin check other sites' scripts. A forwarded port may differ. */
function isFromOurPage({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function send(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  response.writeHead(status, { ...SECURITY_HEADERS, 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body);
}
