/** The parts of the dialect that no WGSL file declares, and so no comment describes. */
import { FEATURE_DOCS } from '../features.ts';
import { INTRINSICS } from '../front/intrinsics.ts';
import { SIGNATURES } from '../stages.ts';
import { STAGE_KINDS, type StageKind } from '../tree.ts';
import { callable, type Entry } from './entry.ts';

const INTRINSIC_DOCS: Readonly<Record<string, { doc: string; parameters?: Record<string, string> }>> = {
  traceRay: {
    doc: 'Traces a ray, runs the stages that it meets, and returns when they have ended.',
    parameters: {
      'flags: u32': 'RAY_FLAG_ constants, joined with |.',
      'mask: u32': 'The ray sees the instances whose mask shares a bit with this. 0xff sees all.',
      'tableOffset: u32': "Added to the hit record's index: usually a RAY_TYPE_ constant.",
      'tableStride: u32': 'The hit records that each geometry has: usually RAY_TYPE_COUNT.',
      'missIndex: u32': 'The miss record to run if nothing is hit, from 0.',
      'ray: Ray': 'Origin, tMin, direction and tMax.',
      'payload: ptr<function, Payload>': 'A variable that the stages read and write, as in &payload.',
    },
  },
  callShader: {
    doc: 'Runs a callable stage from the shader table.',
    parameters: {
      'index: u32': 'The callable record, from 0.',
      'parameter: ptr<function, Parameter>': 'A variable that the stage reads and writes, as in &parameter.',
    },
  },
  reportHit: {
    doc: 'Offers a hit on a procedural primitive, and returns whether it was accepted.',
    parameters: {
      't: f32': 'Where on the ray. It counts only between rayTMin() and rayTCurrent().',
      'kind: u32': 'From 0 to 127; later stages read it as hitKind().',
      'attributes: Attributes': 'Any value of up to 32 bytes, for the any-hit and closest-hit stages.',
    },
  },
  ignoreHit: { doc: 'Rejects this hit and ends the stage. The search goes on.' },
  acceptHitAndEndSearch: { doc: 'Accepts this hit, ends the stage and stops the search.' },
  writeAov: {
    doc: "Adds this sample's value to a named layer of the film.",
    parameters: { layer: "The layer's name, as a bare word.", 'value: vec4f': 'Averaged over the samples.' },
  },
  debugAssert: {
    doc: 'Tells the debugger when a condition does not hold. It does nothing in a render.',
    parameters: { 'condition: bool': 'What should be true here.' },
  },
  debugPrint: {
    doc: 'Shows values in the debugger, labelled with their source text. It does nothing in a render.',
    parameters: { values: 'One value or more.' },
  },
};

export const INTRINSIC_ENTRIES = Object.entries(INTRINSICS).map(([name, { result, validIn }]): Entry => {
  const { doc, parameters = {} } = INTRINSIC_DOCS[name] ?? {};
  const labels = Object.entries(parameters).map(([label, doc]) => ({ label, doc }));
  return {
    ...callable(name, labels, result.kind === 'scalar' ? result.scalar : undefined),
    origin: 'dialect',
    doc,
    validIn,
  };
});

const STAGE_DOCS: Readonly<Record<StageKind, string>> = {
  ray_generation: 'Runs once for each sample of each pixel, and returns its colour.',
  intersection: "Runs where a ray enters a procedural primitive's box, and calls reportHit.",
  any_hit: 'Runs for each non-opaque hit, in no fixed order, and may call ignoreHit.',
  closest_hit: 'Runs for the nearest accepted hit.',
  miss: 'Runs when a ray hits nothing.',
  callable: 'Runs when another stage calls callShader.',
};

function attribute(name: string, doc: string, parameters?: string[]): Entry {
  const detail = parameters && `(${parameters.join(', ')})`;
  const labels = parameters?.map((label) => ({ label }));
  return {
    name,
    kind: 'attribute',
    origin: 'dialect',
    signature: name + (detail ?? ''),
    detail,
    doc,
    parameters: labels,
  };
}

const conditions = [
  attribute('@if', 'Keeps what follows only in scenes that have a feature, such as LIGHTS.', ['feature']),
  attribute('@elif', 'Follows an @if, with another condition.', ['feature']),
  attribute('@else', 'Keeps what follows where the @if before it did not hold.'),
];

export const ATTRIBUTES = {
  file: [
    ...STAGE_KINDS.map((kind) => ({
      ...attribute(`@${kind}`, STAGE_DOCS[kind]),
      signature: `@${kind} fn name${SIGNATURES[kind]}`,
    })),
    attribute('@record', "A var that holds the data of the running stage's table record."),
    attribute('@data', "A var that the scene file's data fills."),
    attribute('@must_use', "Makes it an error to drop the function's result."),
    ...conditions,
  ],
  struct: [
    attribute('@default', "A parameter's value until the scene sets one.", ['value']),
    attribute('@range', "A parameter's limits. It gets a slider.", ['minimum', 'maximum']),
    attribute('@color', 'Gives a vector parameter a colour picker.'),
    attribute('@options', 'Gives an integer parameter a menu. The names stand for 0, 1 and so on.', ['names']),
    ...conditions,
  ],
  fn: conditions,
};

export const FEATURES = Object.entries(FEATURE_DOCS).map(
  ([name, what]): Entry => ({
    name,
    kind: 'constant',
    origin: 'dialect',
    signature: name,
    doc: `The scene has ${what}.`,
  }),
);
