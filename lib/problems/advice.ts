import { msg } from '@/lib/i18n/text';
import { JsonDepthError } from '@/lib/json/text';
import type { Language } from './run-facts';

export const LOG_TO_STDERR = msg`Only JSON-RPC may go to stdout. Log to stderr: use console.error(…) in JavaScript, or import sys and use print(…, file=sys.stderr) in Python.`;

const LOG_TO_STDERR_IN: Record<Language, string> = {
  python: msg`Log to stderr: add "import sys", and change print(…) to print(…, file=sys.stderr).`,
  javascript: msg`Log to stderr: change console.log(…) to console.error(…), and process.stdout.write to process.stderr.write.`,
};

export function logToStderr(language: Language | undefined): string {
  return language ? LOG_TO_STDERR_IN[language] : LOG_TO_STDERR;
}

export function fixForUnreadable(error?: unknown): string {
  return error instanceof JsonDepthError
    ? msg`Return data with less nesting.`
    : msg`Write each message with a JSON library, on one line. Python's json.dumps writes NaN and Infinity, which are not JSON.`;
}
