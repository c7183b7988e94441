import { english, msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { stringAt, withKey } from '@/lib/json/value';
import { nameHash } from './name-hash';
import type { HostProfile } from './profile';
import { textPart } from './results';

const MAX_NAME_LENGTH = 64;
const HASH_DIGITS = 8;
const MAX_RESULT_LENGTH = 8000;

export const cline: HostProfile = {
  id: 'cline',
  name: 'Cline',
  version: '3.0.76',
  leavesOut: msg`This leaves out Cline's own prompt and tools, and its note on where a cut result is saved. Cline's editor extension was not observed.`,
  offersAppTools: false,
  nameFor(server, tool) {
    const whole = `${server}__${tool}`;
    const plain = whole.replace(/[^\w-]+/g, '_');
    if (plain === whole && whole.length <= MAX_NAME_LENGTH) return whole;
    return `${plain.slice(0, MAX_NAME_LENGTH - HASH_DIGITS - 1)}_${nameHash(whole, HASH_DIGITS)}`;
  },
  descriptionFor: (server, tool, description) =>
    description.trim() || english`Execute MCP tool "${tool}" from server "${server}".`,
  schemaFor: (schema) => withKey(schema, '$schema', undefined),
  resultFor({ result = null, error }) {
    const whole = error === undefined ? result : { error: stringAt(error, 'message') ?? '' };
    const json = stringifyJson(whole);
    const isShort = json.length <= MAX_RESULT_LENGTH;
    return [textPart(isShort ? json : stringifyJson([textPart(withoutMiddle(json))]))];
  },
};

/** The note counts toward the limit, and its length depends on the number in it. */
function withoutMiddle(text: string): string {
  const keptBeside = (note: string): number => Math.floor((MAX_RESULT_LENGTH - note.length) / 2);
  const noteFor = (count: number): string => `\n\n...[truncated ${count} chars]...\n\n`;
  const note = noteFor(text.length - 2 * keptBeside(noteFor(text.length - MAX_RESULT_LENGTH)));
  return text.slice(0, keptBeside(note)) + note + text.slice(-keptBeside(note));
}
