// @ts-expect-error: scripts/basis-plugin.ts makes this module.
import createTranscoder from 'virtual:basis-transcoder';
import wasm from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&inline';
import { InputError } from '../../errors.ts';
import { dataUrlBytes } from '../data-url.ts';

const RGBA32 = 13;

interface Ktx2File {
  isValid(): boolean;
  getWidth(): number;
  getHeight(): number;
  startTranscoding(): number;
  transcodeImage(to: Uint8Array, level: number, layer: number, face: number, ...format: number[]): number;
  close(): void;
  delete(): void;
}

const ready: Promise<{ initializeBasis(): void; KTX2File: new (bytes: Uint8Array) => Ktx2File }> = createTranscoder({
  wasmBinary: dataUrlBytes(wasm),
  printErr() {},
});
const initialized = ready.then((basis) => {
  basis.initializeBasis();
  return basis;
});

/** The largest mip level of ETC1S or UASTC. */
export async function decode(bytes: ArrayBuffer): Promise<{ width: number; height: number; data: Uint8Array }> {
  const vulkanFormat = new DataView(bytes).getUint32(12, true);
  if (vulkanFormat !== 0) throw new InputError('only KTX2 in ETC1S or UASTC is supported');
  const file = new (await initialized).KTX2File(new Uint8Array(bytes));
  try {
    if (!file.isValid() || !file.startTranscoding()) throw new Error('Not valid');
    const [width, height] = [file.getWidth(), file.getHeight()];
    const data = new Uint8Array(width * height * 4);
    if (!file.transcodeImage(data, 0, 0, 0, RGBA32, 0, -1, -1)) throw new Error('Not transcoded');
    return { width, height, data };
  } finally {
    file.close();
    file.delete();
  }
}
