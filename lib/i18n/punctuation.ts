// Where translated parts meet, Chinese needs other marks and spaces than the English had there.

const HAN = /\p{Script=Han}/u;
const FULL_WIDTH: Partial<Record<string, string>> = {
  '.': '。',
  ', ': '，',
  '; ': '；',
  ': ': '：',
};
const NEEDS_SPACE = /\p{Script=Han}\0[\w"/$-]|[\w"\]}]\0\p{Script=Han}/u;
const NEEDS_NO_SPACE =
  /[。？！，；：、）] ?\0|\0 ?[。？！，；：、（]|\p{Script=Han}(?: \0|\0 )\p{Script=Han}/u;

/** The form of an English stop or separator that suits the translated text around it. */
export function markFor(mark: string, around: string): string {
  return HAN.test(around) ? (FULL_WIDTH[mark] ?? mark) : mark;
}

/** A translated label, with the colon and the space that its language puts before a value. */
export function asLabel(label: string): string {
  const words = label.replace(/[:：]$/, '');
  return words + markFor(': ', words);
}

/** `left` as it should end, and `right` as it should begin, if one of them is a translated value. */
export function fitted(left: string, right: string): [left: string, right: string] {
  const seam = `${left.slice(-2)}\0${right.slice(0, 2)}`;
  if (NEEDS_NO_SPACE.test(seam)) return [left.replace(/ $/, ''), right.replace(/^ /, '')];
  return [left, NEEDS_SPACE.test(seam) ? ` ${right}` : right];
}
