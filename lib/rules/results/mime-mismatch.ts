import { filetypemime } from 'magic-bytes.js';
import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { decodeBase64, mediaType } from '@/lib/protocol/media';

/** The types that their first bytes identify for certain, and that have only one MIME name. */
const UNMISTAKABLE = ['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'application/pdf'];
const HEAD_LENGTH = 64;

export const mimeMismatch: Rule = {
  id: 'mime-mismatch',
  severity: 'warning',
  message: msg`Binary content does not match its MIME type`,
  fix: msg`Set mimeType to the actual type of the data. A model's API may refuse the whole request because of a wrong type.`,
  sources: [specification('server/tools#image-content')],
  watch: (report) => ({
    binary({ block, data }) {
      const declared = mediaType(stringAt(block, 'mimeType'));
      const head = decodeBase64(data.slice(0, HEAD_LENGTH));
      if (!declared || !head || declared === 'application/octet-stream') return;
      const candidates = filetypemime([...head]);
      const actual = candidates.find((type) => UNMISTAKABLE.includes(type));
      if (candidates.includes(declared) || !(actual || UNMISTAKABLE.includes(declared))) return;
      report(
        actual
          ? msg`The data is declared as ${declared}, but is ${actual}.`
          : msg`The data is declared as ${declared}, but is something else.`,
        { path: ['mimeType'] },
      );
    },
  }),
};
