/** Times every feature on an input and on a tenth of it. `npm run bench -- [--scale 0.01] [PART OF A NAME...]` */
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { memoize } from '../../engine/tracer/memoize.ts';
import { openDevice } from '../../main/services/adapters.ts';
import type { Case } from './case.ts';
import { commandCases } from './commands.ts';
import { loopCases } from './loops.ts';

/** Ten times the input may cost this many times the time and the memory. */
const MAX_RATIO = 12;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: 'string', default: '1' } },
});
const scale = Number(values.scale);
const folder = mkdtempSync(join(tmpdir(), 'rayscope-bench-'));
// It opens after the commands have run, so that they start the GPU as a user's would.
const gpu = memoize(() => openDevice());

const figure = (value?: number): string =>
  value === undefined ? '' : value.toLocaleString('en', { maximumSignificantDigits: 3 });
const ratio = (small?: number, large?: number): string =>
  small && large ? `${(large / small).toFixed(1)}${large / small > MAX_RATIO ? '!' : ''}` : '';
const row = (name: string, input: string, cells: string[], note = ''): void =>
  console.log(
    `${name.padEnd(26)}${input.padEnd(22)}${cells.map((cell) => cell.padStart(9)).join('')}  ${note}`.trimEnd(),
  );

async function time({ name, size, unit, run }: Case): Promise<void> {
  const count = Math.max(10, Math.round(scale * (size ?? 0)));
  const input = size ? `${count.toLocaleString('en')} ${unit}` : '';
  try {
    const small = size ? await run(Math.round(count / 10)) : undefined;
    const { ms, megabytes, note } = await run(count);
    const times = [figure(small?.ms), figure(ms), ratio(small?.ms, ms)];
    row(name, input, [...times, figure(small?.megabytes), figure(megabytes), ratio(small?.megabytes, megabytes)], note);
  } catch (error) {
    row(name, input, [], `failed: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

row('', 'Input', ['ms, 1/10', 'ms', 'ratio', 'MB, 1/10', 'MB', 'ratio']);
for (const each of [...commandCases(folder, scale), ...loopCases(async () => (await gpu()).device, scale)]) {
  const isNamed = positionals.some((part) => each.name.toLowerCase().includes(part.toLowerCase()));
  if (isNamed || positionals.length === 0) await time(each);
}
rmSync(folder, { recursive: true });
const { device, name } = await gpu();
console.log(`${name}, ${availableParallelism()} cores, Node ${process.versions.node}`);
device.destroy();
