import { InputError } from '../../errors.ts';

const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

/** Splits a .gltf or .glb file, whichever its content is, into its JSON and its binary chunk. */
export function readContainer(bytes: Uint8Array): { json: unknown; binary?: Uint8Array } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (offset: number) => view.getUint32(offset, true);
  if (bytes.length < 4 || word(0) !== GLB_MAGIC) return { json: parseJson(bytes) };

  const truncated = (needed: number) =>
    new InputError(`the file is truncated: it has ${bytes.length} of ${needed} bytes`);
  if (bytes.length < 12) throw new InputError('the file is truncated: it ends inside its header');
  if (word(4) !== 2) throw new InputError(`this is GLB version ${word(4)}; only version 2 is supported`);
  const length = word(8);
  if (length > bytes.length) throw truncated(length);

  const chunks = new Map<number, Uint8Array>();
  for (let start = 20; start <= length && chunks.size < 2; ) {
    const [end, type] = [start + word(start - 8), word(start - 4)];
    if (end > bytes.length) throw truncated(end);
    if (type === JSON_CHUNK || type === BINARY_CHUNK) chunks.set(type, bytes.subarray(start, end));
    start = end + 8;
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw new InputError('the file is damaged: it has no JSON chunk');
  // Some exporters pad with zeros where the format asks for spaces.
  const padding = json.indexOf(0);
  return { json: parseJson(padding < 0 ? json : json.subarray(0, padding)), binary: chunks.get(BINARY_CHUNK) };
}

function parseJson(bytes: Uint8Array): unknown {
  const start = new TextDecoder().decode(bytes.subarray(0, 1024)).trimStart();
  if (!start.startsWith('{')) throw new InputError('not a glTF file: it holds neither a GLB header nor JSON in UTF-8');
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new InputError(`its JSON is truncated or damaged: ${(error as Error).message.replace(/\s+/g, ' ')}`);
  }
}
