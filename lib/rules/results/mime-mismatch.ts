import { filetypemime } from 'magic-bytes.js';
import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { decodeBase64, mediaType } from '@/lib/protocol/media';

/** The types whose first bytes are a sure sign, and which have one name. */
const UNMISTAKABLE = ['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'application/pdf'];
const HEAD_LENGTH = 64;

export const mimeMismatch: Rule = {
  id: 'mime-mismatch',
  severity: 'warning',
  message: 'The bytes contradict their MIME type',
  fix: "Declare the type of the bytes that are sent. A model's API may refuse the whole request over it.",
  sources: [specification('server/tools#image-content')],
  watch: (report) => ({
    binary({ block, data }) {
      const declared = mediaType(stringAt(block, 'mimeType'));
      const head = decodeBase64(data.slice(0, HEAD_LENGTH));
      if (!declared || !head || declared === 'application/octet-stream') return;
      const candidates = filetypemime([...head]);
      const actual = candidates.find((type) => UNMISTAKABLE.includes(type));
      if (candidates.includes(declared) || !(actual || UNMISTAKABLE.includes(declared))) return;
      report(`It is declared ${declared}, but is ${actual ?? 'something else'}.`, {
        path: ['mimeType'],
      });
    },
  }),
};
