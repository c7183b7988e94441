import { Writable } from 'node:stream';
import { tryParseJson } from '@/lib/json/text';
import { objectAt, type JsonObject } from '@/lib/json/value';

const KEPT_LENGTH = 1024;
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const SHORT_MEMBER = String.raw`\s*${STRING}\s*:\s*(?:${STRING}|[\w.+-]+)\s*`;
/** An object's members up to its first long or nested one, and that one's key. */
const START = new RegExp(String.raw`^\s*\{(?:${SHORT_MEMBER},)*\s*${STRING}\s*:`);
/** An object's members after its last long or nested one. */
const END = new RegExp(String.raw`(?:,${SHORT_MEMBER})*\}\s*$`);

/**
 * Discards lines that are too long to hold, and gives each one's outline: the members at its two
 * ends, since an SDK may write the `id` first or last. The long member's value is null.
 */
export function overlongLines(onLine: (outline: JsonObject) => void): Writable {
  let [start, end] = ['', ''];
  return new Writable({
    write(part: Buffer, _, done) {
      start += part.toString('latin1', 0, KEPT_LENGTH - start.length);
      end = (end + part.subarray(-KEPT_LENGTH).toString('latin1')).slice(-KEPT_LENGTH);
      if (end.endsWith('\n')) {
        const text = `${START.exec(start)?.[0] ?? ''}null${END.exec(end)?.[0] ?? ''}`;
        [start, end] = ['', ''];
        onLine(objectAt(tryParseJson(Buffer.from(text, 'latin1').toString())) ?? {});
      }
      done();
    },
  });
}
