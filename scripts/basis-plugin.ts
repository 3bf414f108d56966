import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const ID = 'virtual:basis-transcoder';

/** The two places where the transcoder's bindings compile strings, each with a closure that does the same. */
const CLOSURES = {
  'newFunc(Function,args)(...closureArgs)': `function (...values) {
    const cleanUp = [];
    const wired = values.map((value, i) => argTypes[i + 2].toWireType(cleanUp, value));
    if (isClassMethodFunc) wired.unshift(argTypes[1].toWireType(cleanUp, this));
    const result = cppInvokerFunc(cppTargetFunc, ...wired);
    runDestructors(cleanUp);
    if (returns) return argTypes[0].fromWireType(result);
  }`,
  'newFunc(Function,params)(...args)': `(self, method, destructors, pointer) => {
    const values = types.map((type) => {
      pointer += type.argPackAdvance;
      return type.readValueFromPointer(pointer - type.argPackAdvance);
    });
    const result = kind === 1 ? new method(...values) : method.call(...(kind === 0 ? [self] : []), ...values);
    if (!retType.isVoid) return emval_returnValue(retType, destructors, result);
  }`,
};

/**
 * Serves three's Basis transcoder as a module. As shipped it is a script with no exports, and it compiles strings,
 * which the page's content security policy forbids.
 */
export function basisPlugin(): Plugin {
  return {
    name: 'basis-transcoder',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const path = createRequire(import.meta.url).resolve('three/examples/jsm/libs/basis/basis_transcoder.js');
      let source = await readFile(path, 'utf8');
      for (const [compiled, closure] of Object.entries(CLOSURES)) {
        if (!source.includes(compiled)) throw new Error(`${path} has changed: it no longer holds ${compiled}`);
        source = source.replace(compiled, closure);
      }
      // It is handed its WASM, so it needs nothing of Node.
      return `let process, require, module, exports, define;\n${source}\nexport default BASIS;`;
    },
  };
}
