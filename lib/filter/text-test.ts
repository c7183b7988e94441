import { escapeRegExp } from '@/lib/text/literal-pattern';

/** Tests whether a text occurs in another, ignoring case and JSON's escapes. */
export function containing(text: string): (whole: string) => boolean {
  const wanted = new RegExp(escapeRegExp(text), 'i');
  return (whole) => {
    let body = whole;
    // Python escapes non-ASCII characters, and JSON in a text block is escaped twice.
    for (let level = 0; level < 2 && body.includes('\\'); level++) {
      if (wanted.test(body)) return true;
      body = body.replace(
        /\\(?:u([\da-f]{4})|(["\\/]))/gi,
        (_, code?: string, character: string = '') =>
          code ? String.fromCharCode(parseInt(code, 16)) : character,
      );
    }
    return wanted.test(body);
  };
}
