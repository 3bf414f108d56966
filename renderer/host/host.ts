import type { DesktopBridge, Host, Reply } from '../../preload/host.ts';

/** The preload's bridge, in the desktop app only. */
export const desktop = (window as { rayscope?: DesktopBridge }).rayscope;

async function sendOverHttp(method: keyof Host, args: unknown[]): Promise<Reply> {
  const bytes = args.find((arg): arg is Uint8Array<ArrayBuffer> => arg instanceof Uint8Array);
  const json = JSON.stringify(args.filter((arg) => arg !== bytes));
  const query = bytes ? `?${new URLSearchParams({ args: json })}` : '';
  const headers = { 'Content-Type': bytes ? 'application/octet-stream' : 'application/json' };
  const request = { method: 'POST', headers, body: bytes ?? json };
  const response = await fetch(`host/${method}${query}`, request).catch(() => undefined);
  if (!response) return { error: 'The server does not answer. Run `rayscope serve` again.' };
  if (!response.ok) return { error: await response.text() };
  if (response.headers.get('Content-Type') === 'application/json') return response.json();
  return { value: new Uint8Array(await response.arrayBuffer()) };
}

export async function unwrap<T>(pending: Promise<Reply>): Promise<T> {
  const reply = await pending;
  if ('error' in reply) throw new Error(reply.error);
  return reply.value as T;
}

const send = desktop?.send ?? sendOverHttp;

export const host = new Proxy({} as Host, {
  get:
    (_target, method: keyof Host) =>
    (...args: unknown[]) =>
      unwrap(send(method, args)),
});

/** Through a native dialog in the desktop app, and as a download in a browser. Resolves to false if the user cancels. */
export async function saveFile(name: string, bytes: Uint8Array): Promise<boolean> {
  if (desktop) return (await host.saveFile(name, bytes)) !== undefined;
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
  return true;
}
