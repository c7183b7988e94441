import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { quoted } from '@/lib/text/plain';
import { VIEW_FORMAT } from './sources';

/** An address or the name of a file, where the document itself belongs. */
const REFERENCE = /^(?:https?:\/\/[^\s<]+|[^\n<]+\.html?)$/i;
const MAX_REFERENCE_LENGTH = 2000;

export const viewNoHtml: Rule = {
  id: 'view-no-html',
  severity: 'error',
  message: msg`A view has no HTML`,
  fix: msg`Return the HTML document itself in contents[0].text, or as base64 in contents[0].blob.`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    viewRead({ error, content, html }) {
      if (error !== undefined) return;
      const text = html.trim();
      if (content === undefined) report(msg`The result has no contents.`);
      else if (text === '')
        report(
          stringAt(content, 'blob')
            ? msg`Its blob holds no text in base64.`
            : msg`Its text is missing or empty.`,
        );
      else if (text.length < MAX_REFERENCE_LENGTH && REFERENCE.test(text))
        report(msg`Its text is only ${quoted(text)}, which a host shows and does not load.`);
    },
  }),
};
