import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { BYTE_ORDER_MARK } from '@/lib/trace/byte-order-mark';

export const httpByteOrderMark: Rule = {
  id: 'http-byte-order-mark',
  severity: 'error',
  message: msg`A JSON response starts with a byte order mark`,
  fix: msg`Write UTF-8 without the mark: use "utf-8" instead of "utf-8-sig" in Python, or \`new UTF8Encoding(false)\` in .NET. In PHP, save each source file without the mark.`,
  sources: [{ title: 'RFC 8259', url: 'https://www.rfc-editor.org/rfc/rfc8259#section-8.1' }],
  watch: (report) => ({
    text({ event }) {
      if (event.kind === 'http-body' && !event.sse && event.raw === BYTE_ORDER_MARK)
        report(
          msg`The body starts with the bytes EF BB BF, which the Python SDK's client cannot read.`,
        );
    },
  }),
};
