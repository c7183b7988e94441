export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** The whole characters in the first and in the last `count` bytes of a text. */
export function endsOf(text: string, count: number): [start: string, end: string] {
  const bytes = new TextEncoder().encode(text);
  const continuesCharacter = (place: number): boolean => ((bytes[place] ?? 0) & 0xc0) === 0x80;
  let [startEnds, endStarts] = [count, bytes.length - count];
  while (continuesCharacter(startEnds)) startEnds--;
  while (continuesCharacter(endStarts)) endStarts++;
  const decoder = new TextDecoder();
  return [decoder.decode(bytes.subarray(0, startEnds)), decoder.decode(bytes.subarray(endStarts))];
}
