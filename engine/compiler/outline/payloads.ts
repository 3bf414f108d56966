import { type ScalarValue, type StructType, type Type, typeToString } from 'wesl/core';
import type { Linker } from '../front/linker.ts';
import { elementType } from '../make.ts';
import { elementCount, wordCount } from '../words.ts';
import type { Payload } from './outline.ts';

interface Layout {
  size: number;
  align: number;
}

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

export function describePayload(type: Type, linker: Linker): Payload {
  const name = typeToString(type);
  const home = type.kind === 'struct' && type.structElem && linker.structSpan(type.structElem).file.path;
  return {
    name,
    key: home ? `${name} ${home}` : name,
    packedBytes: 4 * wordCount(type),
    wgslBytes: layoutOf(type, linker).size,
  };
}

/** "Alignment and Size" in the WGSL specification. Every scalar that a stage can use takes four bytes. */
function layoutOf(type: Type, linker: Linker): Layout {
  if (type.kind === 'struct') return structLayout(type, linker);
  if (type.kind === 'vector') return { size: 4 * type.size, align: type.size === 2 ? 8 : 16 };
  if (type.kind !== 'matrix' && type.kind !== 'array') return { size: 4, align: 4 };
  const { size, align } = layoutOf(elementType(type), linker);
  return { size: elementCount(type) * roundUp(size, align), align };
}

function structLayout({ members, structElem }: StructType, linker: Linker): Layout {
  let [end, largest] = [0, 4];
  for (const { name, type } of members) {
    const annotations = structElem && linker.annotations(structElem, name);
    const given = (attribute: keyof Layout): number | undefined => {
      const [syntax] = annotations?.attributes.get(attribute) ?? [];
      return annotations && syntax && Number((linker.constantValue(annotations.module, syntax) as ScalarValue).value);
    };
    const natural = layoutOf(type, linker);
    const align = given('align') || natural.align;
    end = roundUp(end, align) + (given('size') || natural.size);
    largest = Math.max(largest, align);
  }
  return { size: roundUp(end, largest), align: largest };
}
