import { createInterface } from 'node:readline';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { readInput } from './read-input';

/** What the user types, until Ctrl+D. */
export async function* typedMessages(): AsyncGenerator<string> {
  const history: string[] = [];
  for (;;) {
    const text = await readInput('> ', { history });
    if (text === undefined) return;
    if (text.trim() !== '') yield text;
  }
}

/** Each line of standard input that is not blank. */
export async function* pipedMessages(): AsyncGenerator<string> {
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (/[\0\uFFFD]/.test(line))
      throw new InputError(
        msg`Standard input is not UTF-8 text. Save it as UTF-8, or put the message in quotes after the target.`,
      );
    if (line.trim() !== '') yield line.trim();
  }
}
