import { msg } from '@/lib/i18n/text';
import { howToSet, type ExitHint } from '../hint';

export const unencodablePrint: ExitHint = {
  pattern: /\b(?:print|stdout\.write)\([^]*UnicodeEncodeError: '([\w-]+)' codec/,
  explain: ([codec = '']) =>
    msg`It wrote a character that its stdout's encoding (${codec}) lacks. If that is a log, print it to stderr, which takes any character. If it is a protocol message, Python has to write UTF-8. ${howToSet('PYTHONIOENCODING', 'utf-8')}`,
};

export const undecodableFile: ExitHint = {
  pattern: /UnicodeDecodeError: '(gbk|cp\d+|charmap|big5|shift_jis)' codec/,
  explain: ([codec = '']) =>
    msg`It read text in the system's encoding (${codec}), but the text has a different encoding. If that is a UTF-8 file, pass encoding="utf-8" to open(…) or read_text(…).`,
};
