import { CSP_KEYS } from '@/lib/apps/policy';
import { msg } from '@/lib/i18n/text';
import { at, objectAt, stringAt, type Json } from '@/lib/json/value';
import type { Report, Rule } from '@/lib/problems/rule';
import { viewUriOf } from '@/lib/protocol/apps';
import { nearMatch } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { keyForDirective } from './csp';
import { VIEW_FORMAT } from './sources';

const TOOL_KEYS = ['resourceUri', 'visibility'];
const VIEW_KEYS = ['csp', 'permissions', 'domain', 'prefersBorder'];
const PERMISSION_KEYS = ['camera', 'microphone', 'geolocation', 'clipboardWrite'];
const MAX_KEY_LENGTH = 40;

export const viewMisspeltKey: Rule = {
  id: 'view-misspelt-key',
  severity: 'warning',
  message: msg`A key of _meta.ui is misspelt`,
  fix: msg`Spell the key as the specification does, in camelCase. Hosts ignore any other spelling.`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    tool({ definition }) {
      checkKeys(report, at(definition, '_meta', 'ui'), '_meta.ui', TOOL_KEYS);
      if (viewUriOf(definition) !== undefined) return;
      for (const key of ['ui', 'ui.resourceUri', 'resourceUri']) {
        const uri = stringAt(definition, '_meta', key);
        if (uri?.startsWith('ui://'))
          report(msg`Hosts do not look for the view's address in _meta["${key}"].`, {
            path: ['_meta', key],
            fix: msg`Replace it with "ui": {"resourceUri": ${quoted(uri, 500)}}`,
          });
      }
    },
    viewDocument({ settings }) {
      checkKeys(report, settings, '_meta.ui', VIEW_KEYS);
      checkKeys(report, settings.csp, '_meta.ui.csp', CSP_KEYS, (key) =>
        keyForDirective(key.replace(/_|(?<=[a-z])(?=[A-Z])/, '-').toLowerCase()),
      );
      checkKeys(report, settings.permissions, '_meta.ui.permissions', PERMISSION_KEYS);
    },
  }),
};

/** A key that resembles no known one may belong to a host, or to a later specification. */
function checkKeys(
  report: Report,
  holder: Json | undefined,
  place: string,
  known: readonly string[],
  translate?: (key: string) => string | undefined,
): void {
  for (const key of Object.keys(objectAt(holder) ?? {})) {
    if (known.includes(key) || key.length > MAX_KEY_LENGTH) continue;
    const meant = nearMatch(key, known) ?? translate?.(key);
    if (meant !== undefined && at(holder, meant) === undefined)
      report(msg`Hosts ignore ${quoted(key)} in ${place}.`, {
        fix: msg`Rename ${quoted(key)} to "${meant}".`,
      });
  }
}
