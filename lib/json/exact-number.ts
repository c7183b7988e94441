let mask: string | undefined;

/**
 * Node 20 has no JSON.rawJSON, so exact numbers pass through the native JSON functions as strings
 * with this prefix. The prefix is random, so that an outside string cannot pass as a number.
 */
export function numberMask(): string {
  return (mask ??= `exact-${crypto.getRandomValues(new Uint32Array(4)).join('-')}:`);
}

export const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

/** A JSON number whose digits a JavaScript number would change: `9007199254740993`, `1.50`. */
export class ExactNumber {
  constructor(readonly digits: string) {}

  toString(): string {
    return this.digits;
  }

  toJSON(): string {
    return numberMask() + this.digits;
  }
}

export function numberFromDigits(digits: string): number | ExactNumber {
  const number = Number(digits);
  return String(number) === digits ? number : new ExactNumber(digits);
}

/** Restores the exact numbers in the output of any `JSON.stringify` call, the SDK's included. */
export function unmaskNumbers(json: string): string {
  return mask && json.includes(mask)
    ? json.replace(new RegExp(`"${mask}([^"]+)"`, 'g'), '$1')
    : json;
}
