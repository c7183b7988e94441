// The scanners of JSON text compare character codes, so that they allocate nothing for each token.

const [SPACE, COMMA, COLON] = [0x20, 0x2c, 0x3a];
const [CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5d, 0x7b, 0x7d];
const [ZERO, NINE, PLUS, POINT, UPPER_E, LOWER_E] = [0x30, 0x39, 0x2b, 0x2e, 0x45, 0x65];
export const [QUOTE, MINUS, OPEN_ARRAY, BACKSLASH] = [0x22, 0x2d, 0x5b, 0x5c];

export function separates(code: number): boolean {
  return code <= SPACE || code === COMMA || code === COLON;
}

export function opens(code: number): boolean {
  return code === OPEN_ARRAY || code === OPEN_OBJECT;
}

export function closes(code: number): boolean {
  return code === CLOSE_ARRAY || code === CLOSE_OBJECT;
}

export function isDigit(code: number): boolean {
  return code >= ZERO && code <= NINE;
}

export function continuesNumber(code: number): boolean {
  return (
    isDigit(code) ||
    code === POINT ||
    code === LOWER_E ||
    code === UPPER_E ||
    code === PLUS ||
    code === MINUS
  );
}
