import { numberFromDigits, type ExactNumber } from '@/lib/json/exact-number';

/**
 * Reads a number input: undefined if it is empty, the number with its digits as typed, or else the
 * text itself, which the user may send to see how the server reacts.
 */
export function readNumberText(typed: string): number | ExactNumber | string | undefined {
  // A Chinese keyboard types full-width digits, and 。 for the point.
  const text = typed.normalize('NFKC').replace('。', '.').trim();
  if (text === '') return undefined;
  const [, sign = '', whole = '', fraction = '', exponent = ''] =
    /^([+-]?)(\d*)(?:\.(\d*))?([eE][+-]?\d+)?$/.exec(text) ?? [];
  if (whole === '' && fraction === '') return typed;
  const digits = `${sign.replace('+', '')}${whole.replace(/^0+/, '') || '0'}${fraction && `.${fraction}`}${exponent}`;
  return numberFromDigits(digits);
}
