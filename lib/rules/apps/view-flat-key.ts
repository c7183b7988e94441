import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { DISCOVERY } from './sources';

const FLAT = ['_meta', 'ui/resourceUri'];

export const viewFlatKey: Rule = {
  id: 'view-flat-key',
  severity: 'hint',
  message: msg`A tool names its view with a deprecated key`,
  fix: msg`Set _meta.ui.resourceUri. If you keep "ui/resourceUri" for older hosts, give both the same address.`,
  sources: [DISCOVERY],
  watch: (report) => ({
    tool({ definition }) {
      const flat = stringAt(definition, ...FLAT);
      const nested = stringAt(definition, '_meta', 'ui', 'resourceUri');
      // The official SDK writes both keys.
      if (flat === undefined || flat === nested) return;
      if (nested === undefined)
        report(msg`It has only "ui/resourceUri", which hosts may stop reading.`, {
          path: FLAT,
          fix: msg`In the tool's _meta.ui, set "resourceUri": ${quoted(flat, 500)}`,
        });
      else
        report(msg`Older hosts show ${quoted(flat)}, and newer hosts show ${quoted(nested)}.`, {
          path: FLAT,
        });
    },
  }),
};
