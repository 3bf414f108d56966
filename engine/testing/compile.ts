import { compilePipeline } from '../compiler/compile.ts';
import { FEATURE_NAMES } from '../compiler/features.ts';
import { surveyInstances } from '../tracer/scene-geometry.ts';

export const EVERY_FEATURE = Object.fromEntries(FEATURE_NAMES.map((name) => [name, true]));

/** Runs our compiler alone, with no GPU. */
export const compile = ({ pipeline, table, instances }) =>
  compilePipeline(pipeline, table, surveyInstances(instances).uses, { features: EVERY_FEATURE, stackSize: 8 });
