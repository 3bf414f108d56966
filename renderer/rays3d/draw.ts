import type { Vec3 } from '../../engine/scene/scene.ts';
import { step } from '../viewport/camera-moves.ts';
import { between, type Lens, type Point } from './lens.ts';
import type { Mark, RayLine, RayModel, Tone } from './ray-model.ts';

/** CSS colours. The halo lies under lines, to set them off from the scene. */
export type Palette = Record<Tone | 'halo' | 'box', string>;

export interface Drawing {
  model: RayModel;
  lens: Lens;
  palette: Palette;
  isHidden(point: Vec3): boolean;
}

/** Events: the current step's ray, and the candidate or report that it is within. */
interface Current {
  ray?: number;
  mark?: number;
}

type Context = CanvasRenderingContext2D;

/** Past this many, rays and marks are drawn thin and bare, which is both clearer and quick. */
const CROWD = 200;
const HIDDEN_ALPHA = 0.3;
const PIECE_PIXELS = 5;
const NORMAL_LENGTH = 0.05;
const BOX_EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) =>
  [1, 2, 4].filter((axis) => !(corner & axis)).map((axis) => [corner, corner | axis]),
);

function addLine(context: Context, lens: Lens, a: Vec3, b: Vec3): void {
  const line = lens.clip(a, b);
  if (!line) return;
  context.moveTo(line.from[0], line.from[1]);
  context.lineTo(line.to[0], line.to[1]);
}

function stroke(context: Context, color: string, width: number, alpha = 1): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.globalAlpha = alpha;
  context.stroke();
}

/** Lines no wider than a device pixel take the canvas's quick path. */
const hairline = (context: Context): number => 1 / context.getTransform().a;

export function drawBoxes(context: Context, { lens, palette }: Drawing, corners: Float32Array): void {
  const alpha = Math.max(0.14, Math.min(0.7, 3 / Math.sqrt(corners.length / 24)));
  const width = hairline(context);
  for (let box = 0; box < corners.length; box += 24) {
    const corner = (i: number): Vec3 => [corners[box + 3 * i], corners[box + 3 * i + 1], corners[box + 3 * i + 2]];
    context.beginPath();
    for (const [a, b] of BOX_EDGES) addLine(context, lens, corner(a), corner(b));
    stroke(context, palette.box, width, alpha);
  }
}

/** What is too much to draw again at each step. */
export function drawCrowds(context: Context, drawing: Drawing): void {
  if (drawing.model.rays.length > CROWD) drawCrowd(context, drawing);
  if (drawing.model.marks.length > CROWD) drawSpecks(context, drawing);
}

export function drawPath(context: Context, drawing: Drawing, current: Current): void {
  const { model } = drawing;
  context.lineJoin = 'round';
  const [hasManyRays, hasManyMarks] = [model.rays.length > CROWD, model.marks.length > CROWD];
  drawCamera(context, drawing);
  const currentRay = model.rays.find(({ event }) => event === current.ray);
  if (!hasManyRays) for (const ray of model.rays) if (ray !== currentRay) drawRay(context, drawing, ray, false);
  if (currentRay) drawRay(context, drawing, currentRay, true);
  for (const mark of model.marks) {
    if (!hasManyMarks || mark.event === current.ray || mark.event === current.mark) {
      drawMark(context, drawing, mark, mark.event === current.mark);
    }
  }
}

function drawCamera(context: Context, { model: { plane, pixel, eye }, lens, palette }: Drawing): void {
  const color = palette['ray-generation'];
  context.beginPath();
  for (const { origin, corner } of plane) addLine(context, lens, origin, corner);
  stroke(context, color, 1, 0.55);
  context.beginPath();
  for (const [i, { corner }] of plane.entries()) addLine(context, lens, corner, plane[(i + 1) % 4].corner);
  stroke(context, color, 1.25);

  context.fillStyle = color;
  const corners = plane.map(({ corner }) => lens.project(corner));
  if (corners.every((corner) => corner !== undefined)) {
    context.beginPath();
    for (const corner of corners) context.lineTo(...corner);
    context.globalAlpha = 0.18;
    context.fill();
  }
  context.globalAlpha = 1;
  const [pixelAt, eyeAt] = [lens.project(pixel), eye && lens.project(eye)];
  if (pixelAt) context.fillRect(pixelAt[0] - 3, pixelAt[1] - 3, 6, 6);
  if (!eyeAt) return;
  context.beginPath();
  context.arc(...eyeAt, 4, 0, 2 * Math.PI);
  stroke(context, palette.halo, 2);
  context.fill();
}

/** The more there are, the fainter each is, so that the current ray still stands out. */
function drawCrowd(context: Context, { model, lens, palette, isHidden }: Drawing): void {
  const [width, alpha] = [hairline(context), Math.max(0.02, (0.4 * CROWD) / model.rays.length)];
  for (const { from, to, tone } of model.rays) {
    context.beginPath();
    addLine(context, lens, from, to);
    stroke(context, palette[tone], width, isHidden(between(from, to, 0.5)) ? alpha / 2 : alpha);
  }
}

/** Splits a line into runs that are all in sight or all hidden. */
function runsOf({ lens, isHidden }: Drawing, a: Vec3, b: Vec3): { from: Point; to: Point; isHidden: boolean }[] {
  const line = lens.clip(a, b);
  if (!line) return [];
  const pieces = Math.ceil(Math.hypot(line.to[0] - line.from[0], line.to[1] - line.from[1]) / PIECE_PIXELS) || 1;
  const at = (piece: number): Vec3 => between(a, b, line.start + ((line.end - line.start) * piece) / pieces);
  const runs: ReturnType<typeof runsOf> = [];
  for (let piece = 0; piece < pieces; piece++) {
    const [last, hidden] = [runs.at(-1), isHidden(at(piece + 0.5))];
    const to = lens.project(at(piece + 1)) ?? line.to;
    if (last?.isHidden === hidden) last.to = to;
    else runs.push({ from: last?.to ?? line.from, to, isHidden: hidden });
  }
  return runs;
}

function drawRay(context: Context, drawing: Drawing, ray: RayLine, isCurrent: boolean): void {
  const { lens, palette, isHidden } = drawing;
  const color = palette[ray.tone];
  const width = isCurrent ? 3 : 1.5;
  const dimmed = isCurrent ? 1.6 * HIDDEN_ALPHA : HIDDEN_ALPHA;
  const drawLine = (a: Vec3, b: Vec3, alpha: number): void => {
    for (const run of runsOf(drawing, a, b)) {
      context.beginPath();
      context.moveTo(...run.from);
      context.lineTo(...run.to);
      if (!run.isHidden && alpha === 1) stroke(context, palette.halo, width + 2, 0.6);
      context.setLineDash(ray.isShadow ? [5, 4] : []);
      stroke(context, color, alpha === 1 ? width : width / 1.5, alpha * (run.isHidden ? dimmed : 1));
      context.setLineDash([]);
    }
  };
  if (ray.beyond) drawLine(ray.to, ray.beyond, 0.5);
  drawLine(ray.from, ray.to, 1);

  const line = lens.clip(ray.from, ray.to);
  if (!line || line.end < 1) return;
  const [dx, dy] = [line.to[0] - line.from[0], line.to[1] - line.from[1]];
  const size = isCurrent ? 12 : 8;
  if (Math.hypot(dx, dy) < 1.6 * size) return;
  context.save();
  context.translate(...line.to);
  context.rotate(Math.atan2(dy, dx));
  // It stops short of a hit's own mark.
  context.translate(ray.beyond ? size / 2 : -2, 0);
  context.beginPath();
  context.moveTo(0, 0);
  context.lineTo(-size, 0.42 * size);
  context.lineTo(-size, -0.42 * size);
  context.closePath();
  const alpha = isHidden(ray.to) ? dimmed : 1;
  stroke(context, palette.halo, 1.5, 0.6 * alpha);
  context.globalAlpha = alpha;
  context.fillStyle = color;
  context.fill();
  context.restore();
}

function drawSpecks(context: Context, { model, lens, palette }: Drawing): void {
  context.globalAlpha = Math.max(0.25, CROWD / model.marks.length);
  for (const { position, tone } of model.marks) {
    const at = lens.project(position);
    context.fillStyle = palette[tone];
    if (at) context.fillRect(at[0] - 0.75, at[1] - 0.75, 1.5, 1.5);
  }
}

function drawMark(context: Context, { model, lens, palette, isHidden }: Drawing, mark: Mark, isCurrent: boolean): void {
  const { position, normal, kind } = mark;
  const at = lens.project(position);
  if (!at) return;
  const [x, y] = at;
  const color = palette[mark.tone];
  const alpha = isHidden(position) && kind !== 'invalid' ? 0.5 : 1;
  if (normal) {
    context.beginPath();
    addLine(context, lens, position, step(position, normal, NORMAL_LENGTH * model.reach));
    stroke(context, palette.halo, 3, 0.5 * alpha);
    stroke(context, palette.box, 1.25, alpha);
  }
  context.beginPath();
  if (kind === 'ignored' || kind === 'invalid') {
    const arm = kind === 'invalid' ? 5 : 3.5;
    for (const slope of [arm, -arm]) {
      context.moveTo(x - arm, y - slope);
      context.lineTo(x + arm, y + slope);
    }
  } else context.arc(x, y, kind === 'hit' ? 2.5 : 3.5, 0, 2 * Math.PI);
  stroke(context, palette.halo, 3.5, 0.7 * alpha);
  stroke(context, color, 1.5, alpha);
  context.fillStyle = color;
  if (kind === 'hit') context.fill();
  if (!isCurrent) return;
  context.beginPath();
  context.arc(x, y, 8, 0, 2 * Math.PI);
  stroke(context, palette.plain, 1.5);
}
