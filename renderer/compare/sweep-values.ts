import type { ParamInfo } from '../../engine/compiler/params.ts';
import { InputError } from '../../engine/errors.ts';
import type { TimingRequest } from '../worker/comparison/messages.ts';
import { parseSize } from './runs.ts';

/** Three values that span a parameter's range, or three sizes. */
export function suggestValues(param?: ParamInfo): string {
  if (!param) return '320x180, 640x360, 1280x720';
  if (param.options) return param.options.join(', ');
  if (param.type === 'bool') return 'false, true';
  const usual = Number(param.default) || 1;
  const [low, high] = param.range ?? [usual / 2, 2 * usual];
  const values = [low, low > 0 ? Math.sqrt(low * high) : (low + high) / 2, high];
  const tidy = (value: number): number => (param.type === 'f32' ? Number(value.toPrecision(7)) : Math.round(value));
  return [...new Set(values.map(tidy))].join(', ');
}

/** Without a parameter it is a sweep of the size. A value out of range is left for the tracer to refuse. */
export function planSweep(text: string, param?: ParamInfo): TimingRequest['sweep'] {
  const words = [...new Set(text.split(/[,;]/).flatMap((word) => word.trim() || []))];
  if (words.length === 0) throw new InputError('Give the values, with commas between them.');
  const points = words.map((word) => {
    if (param) {
      const value = Number.isFinite(Number(word)) ? Number(word) : word;
      const isFlag = param.type === 'bool' && ['false', 'true'].includes(word);
      return { value, params: { [param.name]: isFlag ? word === 'true' : value } };
    }
    const size = parseSize(word);
    if (!size) throw new InputError(`“${word}” is not a size such as 640x360.`);
    return { value: word, size };
  });
  return { name: param?.name ?? 'size', points };
}
