/** A host that shortens a name keeps at least this much of its start or its end. */
const KEPT_LETTERS = 20;

/** Whether the offered name has the listed one whole, as it does after a plain prefix. */
export function keepsName(listed: string, offered: string): boolean {
  return offered.includes(listed);
}

/** Whether a host could have made the offered name by replacing characters, cutting or adding a hash. */
export function resemblesName(listed: string, offered: string): boolean {
  const [letters, offeredLetters] = [lettersOf(listed), lettersOf(offered)];
  if (letters === '') return withUnderscores(offered).includes(withUnderscores(listed));
  return [letters.slice(0, KEPT_LETTERS), letters.slice(-KEPT_LETTERS)].some((part) =>
    offeredLetters.includes(part),
  );
}

/** What the host put before the listed name. Undefined if the offered name does not end with it. */
export function prefixOf(listed: string, offered: string): string | undefined {
  const [name, whole] = [withUnderscores(listed), withUnderscores(offered)];
  return whole.endsWith(name) ? offered.slice(0, whole.length - name.length) : undefined;
}

/** Whether the renaming that turned `kept` into `offered` gives `lost` the same name. */
export function collides(lost: string, kept: string, offered: string): boolean {
  const [other, name] = [withUnderscores(lost), withUnderscores(kept)];
  const whole = withUnderscores(offered);
  // A host that kept the characters of `kept` would have kept those of `lost` too.
  if (whole.endsWith(name)) return other === name && (kept === name || !offered.endsWith(kept));
  let length = name.length;
  while (length > 0 && !whole.includes(name.slice(0, length))) length--;
  const start = name.slice(0, length);
  const end = whole.slice(whole.indexOf(start) + length).replace(/^_+/, '');
  const isCut = start.length + end.length >= KEPT_LETTERS && length < name.length;
  return isCut && name.endsWith(end) && other.startsWith(start) && other.endsWith(end);
}

function withUnderscores(name: string): string {
  return name.replace(/[^\w-]/g, '_');
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}
