import { f32Type, vecType } from 'wesl/core';
import { errorAt } from '../diagnostic.ts';
import * as make from '../make.ts';
import type { Expression, Routine } from '../tree.ts';
import { rewriteStatements } from '../walk.ts';
import type { Lowering } from './context.ts';

const MAX_LAYERS = 15;

/** One of the film's extra layers. A sample's last `writeAov` to it counts, and zero if there was none. */
export interface Layer {
  value: Expression;
  place: Expression;
}

export function lowerLayerWrites(routine: Routine, layers: Map<string, Layer>, lowering: Lowering): void {
  routine.body = rewriteStatements(routine.body, (statement) => {
    if (statement.kind !== 'evaluate' || statement.value.kind !== 'intrinsic') return [statement];
    const { layer: name, operands, span } = statement.value;
    if (name === undefined) return [statement];
    const layer = layers.get(name) ?? {
      value: make.use(make.privateVariable(`${name}Layer`, vecType(4, f32Type), false)),
      place: lowering.place({ span }),
    };
    if (layers.set(name, layer).size > MAX_LAYERS) throw errorAt(span, `a pipeline may write ${MAX_LAYERS} layers`);
    return [make.assign(layer.value, operands[0])];
  });
}
