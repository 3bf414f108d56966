/**
 * Keys name the things in a scene from one evaluation to the next. An instance has the key of the object or the model
 * node that it shows.
 */
export const objectKey = (name: string): string => `:${name}`;
/** `node` is an index into the nodes of the object's model. */
export const nodeKey = (object: string, node: number): string => `${node}:${object}`;
export const lightKey = (name: string): string => `light:${name}`;
export const cameraKey = (name: string): string => `camera:${name}`;

/** The entry of the document that a key belongs to. */
export interface KeyParts {
  section: 'objects' | 'lights' | 'cameras';
  name: string;
  node?: number;
}

export function parseKey(key: string): KeyParts {
  const colon = key.indexOf(':');
  const [prefix, name] = [key.slice(0, colon), key.slice(colon + 1)];
  if (prefix === 'light' || prefix === 'camera') return { section: `${prefix}s`, name };
  return prefix ? { section: 'objects', name, node: Number(prefix) } : { section: 'objects', name };
}
