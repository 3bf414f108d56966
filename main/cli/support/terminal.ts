import type { Progress } from '../../../engine/render/render.ts';

const { stderr } = process;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

let shown: { step: string; at: number } | undefined;

/** Names come from files, and must not steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

/** One line that rewrites itself, on a terminal only. */
export function showProgress(step: string, fraction?: number, detail = ''): void {
  const at = performance.now();
  if (!stderr.isTTY || (shown?.step === step && at - shown.at < REDRAW_MS)) return;
  shown = { step, at };
  const line = [step, fraction === undefined ? '' : `${Math.floor(fraction * 100)}%`, detail]
    .filter(Boolean)
    .join('  ');
  stderr.write(CLEAR_LINE + printable(line).slice(0, (stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (shown) stderr.write(CLEAR_LINE);
  shown = undefined;
}

/** A notice or an error, on stderr. */
export function say(text: string): void {
  clearProgress();
  stderr.write(`${printable(text)}\n`);
}

export function warn(warnings: Iterable<string>): void {
  for (const warning of warnings) say(`warning: ${warning}`);
}

export function printJson(result: object): void {
  clearProgress();
  process.stdout.write(`${JSON.stringify(result)}\n`);
}

/** A command's result, on stdout. */
export function report({ json }: { json?: boolean }, result: object, lines: readonly string[]): void {
  clearProgress();
  if (json) printJson(result);
  else process.stdout.write(`${printable(lines.join('\n'))}\n`);
}

/** Not `toLocaleString`, whose first call takes longer than most commands. */
export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

export function duration(ms: number): string {
  if (ms < 1000) return `${Number(ms.toPrecision(3))} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

export function showRenderProgress({
  step,
  fraction,
  secondsLeft,
  samples,
  frame,
}: Progress & { frame?: number }): void {
  if (!stderr.isTTY) return;
  const details = [
    frame === undefined ? '' : `frame ${frame}`,
    samples === undefined ? '' : counted(samples, 'sample'),
    secondsLeft ? `${duration(1000 * secondsLeft)} left` : '',
  ];
  showProgress(step, fraction, details.filter(Boolean).join(', '));
}
