import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { nearMatch } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { KnownItems } from './known-items';
import { whenTapped } from './tapped';

/** Longer names get no suggestion: the search costs the name's length times the list's size. */
const MAX_MATCHED_LENGTH = 128;

export const unlistedName: Rule = {
  id: 'unlisted-name',
  severity: 'warning',
  message: msg`The client asked for a tool or prompt that is not listed`,
  fix: msg`Either the model invented the name, or the host has an old list. If you have renamed or removed the tool or prompt, restart the host.`,
  sources: [specification('server/tools#calling-tools')],
  watch: whenTapped((report) => {
    const known = new KnownItems(() => true);
    return {
      page: known.page,
      item: known.item,
      message(seen) {
        const use = known.useIn(seen);
        if (!use || use.listed.has(use.name)) return;
        const { noun, name, listed } = use;
        const near = name.length > MAX_MATCHED_LENGTH ? undefined : nearMatch(name, listed.keys());
        const fault = msg`The server lists no ${noun} ${quoted(name)}.`;
        report(near ? msg`${fault} The closest is ${quoted(near)}.` : fault, {
          path: ['params', 'name'],
        });
      },
    };
  }),
};
