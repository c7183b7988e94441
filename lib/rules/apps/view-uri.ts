import { msg } from '@/lib/i18n/text';
import { at } from '@/lib/json/value';
import { stringifyJson } from '@/lib/json/text';
import type { Rule } from '@/lib/problems/rule';
import { excerpt } from '@/lib/text/plain';
import { VIEW_FORMAT } from './sources';

export const viewUri: Rule = {
  id: 'view-uri',
  severity: 'error',
  message: msg`A view's address does not start with ui://`,
  fix: msg`Serve the HTML as a resource with an address such as "ui://my-server/view.html", and set _meta.ui.resourceUri to that address.`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    tool({ definition }) {
      const nested = ['_meta', 'ui', 'resourceUri'];
      const path =
        (at(definition, ...nested) ?? null) === null ? ['_meta', 'ui/resourceUri'] : nested;
      const uri = at(definition, ...path) ?? null;
      if (uri === null || uri === '' || (typeof uri === 'string' && uri.startsWith('ui://')))
        return;
      report(msg`The address is ${excerpt(stringifyJson(uri), 100)}.`, { path });
    },
  }),
};
