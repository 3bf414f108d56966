import { dataUrlBytes } from './data-url.ts';

/**
 * Codecs import their WASM with `?url&inline`, so its bytes travel inside the codec's own lazily loaded chunk and no
 * host has to serve or find a file.
 */
export function compileWasm(dataUrl: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(dataUrlBytes(dataUrl));
}
