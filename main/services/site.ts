import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const SECURITY_HEADERS = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.woff2': 'font/woff2',
};

const FOLDERS: [RegExp, string][] = [
  [/^(index\.html|assets\/[\w.-]+)$/, 'out/renderer'],
  [/^pictures\/[\w-]+\.png$/, 'scenes'],
];

/** One file of the built renderer or one of the gallery's pictures, as both hosts serve it. `path` is empty for the page itself. */
export async function servePage(root: string, path: string): Promise<Response> {
  const file = path || 'index.html';
  const folder = FOLDERS.find(([pattern]) => pattern.test(file))?.[1];
  const body = folder && (await readFile(join(root, folder, file)).catch(() => undefined));
  if (!body) return new Response('Not found', { status: 404, headers: SECURITY_HEADERS });
  const type = CONTENT_TYPES[extname(file)] ?? 'application/octet-stream';
  return new Response(new Uint8Array(body), { headers: { ...SECURITY_HEADERS, 'Content-Type': type } });
}
