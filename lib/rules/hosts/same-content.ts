import { tryParseJson } from '@/lib/json/text';
import { isNumber, isObject, jsonEqual, type Json } from '@/lib/json/value';

/** A number, a word or a part of a camelCase name, or one character of a script such as Chinese. */
const TOKEN = /\d+(?:\.\d+)?|\p{Lu}?\p{Ll}{1,200}|\p{Lu}{1,200}(?!\p{Ll})|\p{L}/gu;
const GROUPED_DIGITS = /(?<![\d.,])\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,20})?(?!\d)/g;
const FILLERS = new Set('a an and are as at for in is it of the to with 的 是 为 和'.split(' '));
/** Up to this many extra words count as a label, as in "Current total: 18". */
const LABEL_WORDS = 2;
const MAX_ROUNDED_CANDIDATES = 100;

export interface Difference {
  /** The text says something that the data does not. */
  textHasMore: boolean;
  /** The text leaves out most of the data. */
  dataHasMore: boolean;
}

const NO_DIFFERENCE: Difference = { textHasMore: false, dataHasMore: false };

interface Parts {
  keys: string[];
  /** Strings and numbers. A flag such as `"success": true` is seldom spelled out in a text. */
  values: string[];
}

/**
 * Compares the information in a result's texts and its structured data, ignoring the format. `"3"`
 * and `{"result":3}` say the same, and so do a list and one text for each of its items. A text may
 * also repeat the call's arguments, because the model already knows them.
 */
export function compareContent(texts: string[], data: Json, args: Json): Difference {
  const parsed = texts.map(tryParseJson);
  if (parsed.length === 1 && jsonEqual(parsed[0], data)) return NO_DIFFERENCE;
  const own = partsOf(data);
  const values = new Set(own.values);
  const textValues = texts.flatMap((text, index) => {
    const json = values.has(text) ? undefined : parsed[index];
    return json === undefined ? [text] : partsOf(json).values;
  });
  const exact = new Set(textValues);
  const [onlyInText, onlyInData] = [
    [...exact].filter((text) => !values.has(text)),
    [...values].filter((value) => !exact.has(value)),
  ];
  if (onlyInText.length === 0 && onlyInData.length === 0) return NO_DIFFERENCE;

  const given = partsOf(args);
  const known = new Set([own.keys, own.values, given.keys, given.values].flat().flatMap(tokensOf));
  const numbers = own.values.filter(isNumeral).slice(0, MAX_ROUNDED_CANDIDATES);
  const tokensOfText = (text: string): string[] =>
    tokensOf(values.has(text) ? text : ungrouped(text, numbers));
  const novel = [...new Set(onlyInText.flatMap(tokensOfText))].filter(
    (token) =>
      !known.has(token) && !FILLERS.has(token) && !numbers.some((value) => roundsTo(value, token)),
  );
  const textTokens = new Set(textValues.flatMap(tokensOfText));
  const textNumbers = [...textTokens].filter(isNumeral).slice(0, MAX_ROUNDED_CANDIDATES);
  const missing = onlyInData.filter(
    (value) =>
      !tokensOf(value).every((token) => textTokens.has(token)) &&
      !textNumbers.some((token) => roundsTo(value, token)),
  );
  return {
    textHasMore: novel.some(isNumeral) || wordCount(novel) > LABEL_WORDS,
    dataHasMore: missing.length > values.size / 2,
  };
}

function partsOf(json: Json, parts: Parts = { keys: [], values: [] }): Parts {
  if (typeof json === 'string') parts.values.push(json);
  else if (isNumber(json)) parts.values.push(String(Number(json)));
  else if (Array.isArray(json)) for (const item of json) partsOf(item, parts);
  else if (isObject(json))
    for (const [key, value] of Object.entries(json)) {
      parts.keys.push(key);
      partsOf(value, parts);
    }
  return parts;
}

/** Reads 1,234 as one number only if it is among `numbers`, because it may also be a list of two. */
function ungrouped(text: string, numbers: string[]): string {
  return text.replace(GROUPED_DIGITS, (grouped) => {
    const plain = grouped.replaceAll(',', '');
    return numbers.some((value) => roundsTo(value, plain)) ? plain : grouped;
  });
}

function tokensOf(text: string): string[] {
  return (text.match(TOKEN) ?? []).map((token) =>
    isNumeral(token) ? String(Number(token)) : token.toLowerCase(),
  );
}

function isNumeral(text: string): boolean {
  return /^-?\d+(?:\.\d+)?$/.test(text);
}

function roundsTo(value: string, token: string): boolean {
  const decimals = token.split('.')[1]?.length ?? 0;
  return Math.abs(Math.abs(Number(value)) - Number(token)) <= 0.5 / 10 ** decimals;
}

/** A Chinese word has about two characters. */
function wordCount(tokens: string[]): number {
  return tokens.reduce((sum, token) => sum + (token.length === 1 ? 0.5 : 1), 0);
}
