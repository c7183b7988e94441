import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { msg } from '@/lib/i18n/text';
import type { Detector, Secret } from '@/lib/trace/secret-finder';

/**
 * The rules that are not used. Some report a whole URL or file, or the wrong range, where we find
 * the secret itself. The last lets a comment in a server's text switch the others off.
 */
const UNUSED = /-(?:aws|gcp|basicauth|database-connection-string|filter-comments)$/;
/** Every pattern needs a run like this, and most texts have none. */
const LONG_RUN = /[\w+/.-]{20}/;

/** Recognizes the tokens of well-known services, by secretlint's recommended rules. */
export function patternDetector(): Detector {
  let content = '';
  let found: Secret[] = [];
  // The rules are run directly, because secretlint's engine is asynchronous and made for files.
  const scanners = rules
    .filter(({ meta }) => !UNUSED.test(meta.id))
    .map((rule) => {
      const reason = msg`a ${rule.meta.id.replace(/.*-rule-/, '')} secret, by its pattern`;
      const context: SecretLintRuleContext = {
        sharedOptions: {},
        createTranslator: () => (messageId) => ({
          message: '',
          messageId: String(messageId),
          data: undefined,
        }),
        ignore: () => undefined,
        report: ({ range }) => found.push({ value: content.slice(...range), reason }),
      };
      return rule.create(context, {});
    });
  return (text) => {
    if (!LONG_RUN.test(text)) return [];
    // The rules ignore a token that follows a letter, but Chinese has no space before one.
    [content, found] = [text.replace(/[\u0080-\uffff]/g, ' '), []];
    for (const scanner of scanners) void scanner.file?.({ content } as SecretLintSourceCode);
    return found;
  };
}
