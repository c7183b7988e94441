import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { isViewMimeType, VIEW_MIME_TYPE } from '@/lib/protocol/apps';
import { quoted } from '@/lib/text/plain';
import { VIEW_FORMAT } from './sources';
import { OPENAI_MIME_TYPE } from './view-openai-keys';

export const viewMimeType: Rule = {
  id: 'view-mime-type',
  severity: 'error',
  message: msg`A view has the wrong MIME type`,
  fix: msg`Give the content that resources/read returns the mimeType "${VIEW_MIME_TYPE}".`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    viewDocument({ content, listed }) {
      const type = stringAt(content, 'mimeType');
      // ChatGPT shows its own type, so view-openai-keys reports that.
      if (isViewMimeType(type) || type === OPENAI_MIME_TYPE) return;
      const fault =
        type === undefined
          ? msg`The content has no mimeType.`
          : msg`The content has the mimeType ${quoted(type)}.`;
      const isListedRight = isViewMimeType(stringAt(listed, 'mimeType'));
      report(isListedRight ? msg`${fault} The type in resources/list does not count.` : fault);
    },
  }),
};
