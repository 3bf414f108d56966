import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { reportCsv } from './report.ts';

test('a name that a spreadsheet would run stays text, whatever else it holds', () => {
  const formulas = ['=1+1', '=1+1\nsecond line', '@SUM(A1)', '+1', '-1,"2"', '\t=1'];
  const names = [...formulas, 'тень, "мягкая"'];
  const csv = reportCsv({
    variants: names.map((name) => ({ name, params: {}, sources: {} })),
    timings: { trials: names.map((_, contender) => ({ round: 0, contender, ms: 1 })) },
    settings: {},
  });
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(data.map(({ variant }) => variant)).toEqual([...formulas.map((name) => `'${name}`), names.at(-1)]);
});
