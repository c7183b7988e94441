/** How many characters at the start of a value make its anchor. No shorter value is sought. */
export const ANCHOR_LENGTH = 6;

/** Each character shifts the checksum by three bits, so only the last six count. */
function roll(checksum: number, code: number): number {
  return ((checksum << 3) + Math.imul(code, 40_503)) & 0xffff;
}

/** A 16-bit checksum of a value's start. Stored fingerprints hold it, so it must never change. */
export function anchorOf(value: string): number {
  let checksum = 0;
  for (let index = 0; index < ANCHOR_LENGTH; index++)
    checksum = roll(checksum, value.charCodeAt(index));
  return checksum;
}

/** Finds where any of many values may start, in one pass over a text. */
export class Anchors<Item> {
  private readonly items = new Map<number, Set<Item>>();
  private readonly isUsed = new Uint8Array(0x10000);

  add(anchor: number, item: Item): void {
    this.items.set(anchor, (this.items.get(anchor) ?? new Set<Item>()).add(item));
    this.isUsed[anchor] = 1;
  }

  scan(text: string, onCandidate: (start: number, item: Item) => void): void {
    if (this.items.size === 0) return;
    for (let index = 0, checksum = 0; index < text.length; index++) {
      checksum = roll(checksum, text.charCodeAt(index));
      const start = index + 1 - ANCHOR_LENGTH;
      if (this.isUsed[checksum] && start >= 0)
        for (const item of this.items.get(checksum) ?? []) onCandidate(start, item);
    }
  }
}
