import { unescape as unescapeUri } from 'node:querystring';

/** Longer strings are embedded data, not paths. */
const LONGEST_PATH = 4096;
/** A map statement has at most this many words of options before its file. */
const MOST_OPTION_WORDS = 32;

/** Every string of a JSON text, or only those under `key`. One that does not parse names nothing; its loader says why. */
export function stringsIn(json: Uint8Array | string, key?: string): string[] {
  const strings: string[] = [];
  try {
    const pending: object[] = [JSON.parse(typeof json === 'string' ? json : new TextDecoder().decode(json))];
    for (const parent of pending) {
      for (const [name, value] of Object.entries(parent)) {
        if (typeof value === 'string' && value.length <= LONGEST_PATH && name === (key ?? name)) strings.push(value);
        if (typeof value === 'object' && value) pending.push(value);
      }
    }
    return strings;
  } catch {
    return [];
  }
}

/** The rest of each line that has the keyword. The file may be too large for one string. */
function statements(text: Buffer, keyword: string): string[] {
  const found: string[] = [];
  for (let at = text.indexOf(keyword); at >= 0; ) {
    const window = text.subarray(at + keyword.length, at + LONGEST_PATH);
    const line = window.subarray(0, window.includes(10) ? window.indexOf(10) : undefined);
    found.push(line.toString().trim());
    at = text.indexOf(keyword, at + keyword.length + line.length);
  }
  return found;
}

/** A name may hold spaces and follow options, so each tail of the line might be it. */
function tails(line: string): string[] {
  const starts = [...line.matchAll(/\s+/g)].slice(0, MOST_OPTION_WORDS);
  return starts.map((gap) => line.slice(gap.index + gap[0].length));
}

/** What a scene, a model or a material library may mean as the names of other files. */
export function namesIn(path: string, bytes: Uint8Array): string[] {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (/\.json$/i.test(path)) return stringsIn(buffer);
  if (/\.obj$/i.test(path)) return statements(buffer, 'mtllib').flatMap((line) => [line, ...line.split(/\s+/)]);
  if (/\.ply$/i.test(path)) return statements(buffer.subarray(0, 65_536), 'TextureFile');
  if (/\.mtl$/i.test(path)) {
    const lines = new TextDecoder().decode(buffer).split(/[\r\n]+/);
    return lines
      .filter((line) => line.length <= LONGEST_PATH && /\.[a-z]/i.test(line))
      .flatMap((line) => tails(line.trim()));
  }
  const isBinary = buffer.length >= 20 && buffer.toString('latin1', 0, 4) === 'glTF';
  return stringsIn(isBinary ? buffer.subarray(20, 20 + buffer.readUint32LE(12)) : buffer, 'uri');
}

/** A name as written, and as a URI. One that leads to a share on the network, as two slashes do on Windows, has none. */
export function spellings(name: string): string[] {
  const bare = name.replace(/^"(.*)"$/, '$1');
  const both = [bare, unescapeUri(bare.replace(/^file:\/\/(\/(?=\w:)|(?=[\\/]))/i, ''))];
  return both.map((path) => path.replaceAll('\\', '/')).filter((path) => !/^(\/\/|\/\?\?\/)|\0/.test(path));
}
