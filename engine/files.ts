/**
 * How the engine reaches files. Paths use forward slashes and are either absolute or relative to whatever the host
 * chose; the engine only joins them. A file that cannot be read rejects with an InputError that names it.
 */
export type ReadFile = (path: string) => Promise<Uint8Array>;
