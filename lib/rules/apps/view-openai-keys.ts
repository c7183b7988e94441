import { declaredCsp } from '@/lib/apps/policy';
import { msg } from '@/lib/i18n/text';
import { at, stringAt, type Json } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { templateUriOf, VIEW_MIME_TYPE, viewUriOf } from '@/lib/protocol/apps';
import { quoted } from '@/lib/text/plain';
import { declareCsp, entriesBeyond } from './csp';
import { OPENAI_MIGRATION } from './sources';

export const OPENAI_MIME_TYPE = 'text/html+skybridge';

export const viewOpenAiKeys: Rule = {
  id: 'view-openai-keys',
  severity: 'hint',
  message: msg`An app is declared in a way that only ChatGPT reads`,
  fix: msg`Beside "openai/outputTemplate" set _meta.ui.resourceUri, and beside "openai/widgetCSP" set _meta.ui.csp. Change the MIME type to "${VIEW_MIME_TYPE}". ChatGPT reads these too.`,
  sources: [OPENAI_MIGRATION],
  watch(report) {
    const lacks = (key: string, standard: string, fix: string): void => {
      report(msg`It has "openai/${key}", but no ${standard}.`, { fix });
    };
    return {
      tool({ definition: tool }) {
        const template = templateUriOf(tool);
        const inTool = (line: string): string => msg`In the tool's _meta.ui, set ${line}`;
        if (template !== undefined && viewUriOf(tool) === undefined)
          lacks(
            'outputTemplate',
            '_meta.ui.resourceUri',
            inTool(`"resourceUri": ${quoted(template, 500)}`),
          );
        if (at(tool, '_meta', 'ui', 'visibility') !== undefined) return;
        if (at(tool, '_meta', 'openai/visibility') === 'private')
          lacks('visibility', '_meta.ui.visibility', inTool('"visibility": ["app"]'));
        else if (at(tool, '_meta', 'openai/widgetAccessible') === false)
          lacks('widgetAccessible', '_meta.ui.visibility', inTool('"visibility": ["model"]'));
      },
      viewRead({ content, listed, settings }) {
        if (stringAt(content, 'mimeType') === OPENAI_MIME_TYPE)
          report(msg`Other hosts do not show the MIME type "${OPENAI_MIME_TYPE}".`, {
            fix: msg`Change the mimeType to "${VIEW_MIME_TYPE}".`,
          });
        const older = (key: string, ...path: string[]): Json =>
          at(content, '_meta', key, ...path) ?? at(listed, '_meta', key, ...path) ?? null;
        const csp = declaredCsp({
          csp: {
            connectDomains: older('openai/widgetCSP', 'connect_domains'),
            resourceDomains: older('openai/widgetCSP', 'resource_domains'),
            frameDomains: older('openai/widgetCSP', 'frame_domains'),
          },
        });
        const declared = declaredCsp(settings);
        const [missing] = entriesBeyond(csp, declared);
        if (missing)
          report(msg`It has "openai/widgetCSP", but no ${quoted(missing)} in _meta.ui.csp.`, {
            fix: declareCsp(declared, csp),
          });
        const border = older('openai/widgetPrefersBorder');
        if (typeof border === 'boolean' && settings.prefersBorder === undefined)
          lacks(
            'widgetPrefersBorder',
            '_meta.ui.prefersBorder',
            msg`In the content's _meta.ui, set "prefersBorder": ${String(border)}`,
          );
      },
    };
  },
};
