import type { Plugin } from 'vite';

const FIXES: [fault: RegExp, fix: (found: string) => string][] = [
  // A Huffman code that overruns its output is not consumed, so it is met again for ever.
  [
    /function getCode\(.*?getCodeReturn\.c = c;/s,
    (body) => body.replaceAll('return false;', 'throw new RangeError();'),
  ],
  // A name that runs past the end of the file never meets its zero.
  [/endOffset \] != 0/, (test) => test.replace('!=', '>')],
];

/** Makes three's EXR decoder refuse damaged PIZ and DWA data, from which it would never return. */
export function exrPlugin(): Plugin {
  return {
    name: 'exr-decoder',
    transform: {
      filter: { id: /three\/examples\/jsm\/loaders\/EXRLoader\.js/ },
      handler(source, id) {
        let code = source;
        for (const [fault, fix] of FIXES) {
          if (!fault.test(code)) throw new Error(`${id} has changed: nothing matches ${fault}`);
          code = code.replace(fault, fix);
        }
        return { code, map: null };
      },
    },
  };
}
