import { type Type, u32Type } from 'wesl/core';
import * as make from '../make.ts';
import type { Expression, Routine, Statement } from '../tree.ts';
import { elementCount, memberOffset, wordCount } from '../words.ts';
import { ByType } from './context.ts';

export const offsetBy = (address: Expression, words: number): Expression =>
  words === 0 ? address : make.arithmetic(address, '+', make.u32(words));

export const elementAddress = (address: Expression, type: Type, at: Expression): Expression =>
  make.arithmetic(address, '+', make.arithmetic(at, '*', make.u32(wordCount(make.elementType(type)))));

/** Writes the code that reads and writes any type in one store of packed words. */
export class WordAccess {
  private readonly readers = new ByType<Routine>((type, name) => {
    const [address, value] = [make.local('address', u32Type, 'parameter'), make.local('value', type)];
    const fill = forEachPart(make.use(value), make.use(address), (part, at) =>
      make.assign(part, this.read(part.type, at)),
    );
    return make.routine(
      `read${name}`,
      [address],
      [make.declare(value), ...fill, make.returning(make.use(value))],
      type,
    );
  });

  private readonly writers = new ByType<Routine>((type, name) => {
    const [address, value] = [make.local('address', u32Type, 'parameter'), make.local('value', type, 'parameter')];
    const body = forEachPart(make.use(value), make.use(address), (part, at) => this.write(at, part));
    return make.routine(`write${name}`, [address, value], body);
  });

  /** `setFloat`, if given, takes the f32s, as they are. */
  constructor(private readonly store: { getWord?: Routine; setWord?: Routine; setFloat?: Routine }) {}

  read(type: Type, address: Expression): Expression {
    if (type.kind !== 'scalar') return make.call(this.readers.get(type), address);
    const word = make.call(this.store.getWord as Routine, address);
    return type.scalar === 'bool' ? make.construct(type, word) : make.builtin('bitcast', type, word);
  }

  write(address: Expression, value: Expression): Statement {
    const { type } = value;
    if (type.kind !== 'scalar') return make.evaluate(make.call(this.writers.get(type), address, value));
    const { setFloat } = this.store;
    if (setFloat && type.scalar === 'f32') return make.evaluate(make.call(setFloat, address, value));
    const word = type.scalar === 'bool' ? make.construct(u32Type, value) : make.builtin('bitcast', u32Type, value);
    return make.evaluate(make.call(this.store.setWord as Routine, address, word));
  }
}

function forEachPart(
  whole: Expression,
  address: Expression,
  handle: (part: Expression, at: Expression) => Statement,
): Statement[] {
  const { type } = whole;
  if (type.kind === 'struct') {
    return type.members.map(({ name }) =>
      handle(make.member(whole, name), offsetBy(address, memberOffset(type, name))),
    );
  }
  const element = (at: Expression): Statement => handle(make.index(whole, at), elementAddress(address, type, at));
  if (type.kind !== 'array') return Array.from({ length: elementCount(type) }, (_, i) => element(make.u32(i)));
  const i = make.local('i', u32Type);
  return [
    {
      kind: 'loop',
      setup: [make.declare(i, make.u32(0))],
      condition: make.compare(make.use(i), '<', make.u32(elementCount(type))),
      body: [element(make.use(i))],
      continuing: [make.assign(make.use(i), make.u32(1), '+=')],
    },
  ];
}
