import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { linkedFiles } from './linked-files';
import { OPENAI_MIGRATION } from './sources';
import { errorLine, OPENAI_ERROR } from './view-errors';

const USE = /\bwindow\??\.openai\b/;

export const viewNeedsOpenAi: Rule = {
  id: 'view-needs-openai',
  severity: 'hint',
  message: msg`A view relies on window.openai, which is not part of MCP Apps`,
  fix: msg`Use App of @modelcontextprotocol/ext-apps, which works in ChatGPT too. Read structuredContent in app.ontoolresult in place of toolOutput, use app.callServerTool in place of callTool, and then call app.connect().`,
  sources: [OPENAI_MIGRATION],
  watch: (report, { views }, withdraw) => ({
    viewRead({ uri, html }) {
      if (!USE.test(html) || html.includes('ui/initialize')) return;
      // The handshake may be in code that the view loads.
      if (
        /\bimport\s*[({*"'\w]/.test(html) ||
        linkedFiles(html).some(({ kind }) => kind === 'script')
      )
        return;
      views.cannotStart.add(uri);
      report(msg`Its HTML uses window.openai, and has no ui/initialize.`);
    },
    viewReport({ view, type, raw }) {
      if (type !== 'error' || !OPENAI_ERROR.test(raw)) return;
      view.hasKnownFault = true;
      withdraw();
      report(msg`It failed on a member of window.openai: ${errorLine(raw)}`);
    },
  }),
};
