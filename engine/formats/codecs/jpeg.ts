import createDecoder from '@jsquash/jpeg/codec/dec/mozjpeg_dec.js';
import wasm from '@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?url&inline';
import { initEmscriptenModule } from '@jsquash/jpeg/utils.js';
import { compileWasm } from '../wasm.ts';

const compiled = compileWasm(wasm);

export async function decode(bytes: ArrayBuffer): Promise<ImageData> {
  const complaints: string[] = [];
  // libjpeg meets an error by exiting, which spoils the instance, so each image gets its own.
  const decoder = await initEmscriptenModule(createDecoder, await compiled, {
    printErr: (line: string) => complaints.push(line),
    quit: (_: number, error: Error) => {
      throw error;
    },
  });
  // glTF ignores Exif's orientation.
  const image = decoder.decode(bytes, false);
  // It fills the rest of a truncated image with grey.
  if (!image || complaints.some((line) => /premature end/i.test(line))) throw new Error(complaints.join('; '));
  return image;
}
