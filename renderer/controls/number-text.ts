/** Short enough for a narrow field, with rounding noise shown as 0. */
export function numberText(value: number): string {
  const size = Math.abs(value);
  if (size < 1e-9) return '0';
  return String(size >= 1e4 ? Math.round(value) : Number(value.toPrecision(size >= 1 ? 4 : 3)));
}

const METRES: Record<string, number> = { km: 1000, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 };

/**
 * What was typed, in the field's unit; NaN if it is no number. It takes a comma for the decimal point, the field's own
 * unit, and in a field of metres other lengths.
 */
export function readNumber(text: string, unit = ''): number {
  const [, digits, suffix] =
    /^([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)\s*(.*)$/i.exec(text.trim().replace('−', '-')) ?? [];
  // "1,000" is a thousand to some and one to others.
  if (digits === undefined || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(digits)) return Number.NaN;
  const value = Number(digits.replace(',', '.'));
  if (suffix === '' || suffix.toLowerCase() === unit.toLowerCase()) return value;
  const factor = unit === 'm' && Object.hasOwn(METRES, suffix) ? METRES[suffix] : Number.NaN;
  return Number((value * factor).toPrecision(12));
}
