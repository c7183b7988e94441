import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import { inAscii, percentDecoded } from '@/lib/text/escapes';

const SHORTEST_LINE = 16;

/** The ways in which a log may spell a secret: escaped for a URL, JSON or Python, or line by line. */
export function spellingsOf(secret: string): string[] {
  // A secret that was found in a URL or in quotes may be escaped already.
  const unescaped = secret.includes('\\') ? stringAt(tryParseJson(`"${secret}"`)) : undefined;
  const plain = new Set([secret, unescaped ?? secret, percentDecoded(secret)]);
  const lines = secret.split(/\r?\n/).filter((line) => line.length >= SHORTEST_LINE);
  const body = lines.filter((line) => !line.startsWith('-----'));
  return [...new Set([...[...plain].flatMap(escapedForms), ...body])];
}

function escapedForms(secret: string): string[] {
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const once = [inJson(secret), inAscii(inJson(secret))];
  const inForm = new URLSearchParams({ v: secret }).toString().slice(2);
  const inUrl = inForm.replaceAll('+', '%20');
  return [
    secret,
    inForm,
    inUrl,
    inUrl.replace(/%(?:21|27|28|29|7E)/g, decodeURIComponent),
    inUrl.replaceAll('%2F', '/').replaceAll('%7E', '~').replaceAll('*', '%2A'),
    secret.replace(/['\\]/g, '\\$&'),
    ...once,
    ...once.map(inJson),
  ];
}
