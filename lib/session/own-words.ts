import { localize, t } from '@/lib/i18n/text';
import { label } from './labels';
import type { OwnWords, Row, RowFields } from './rows';

/** The fields for texts that we wrote with `msg`, so that `localizeRow` can tell them from a server's. */
export function inOwnWords(ownWords: OwnWords): Partial<RowFields> {
  return { ...mapWords(ownWords, label), ownWords };
}

/** A row to show, with our own words in the chosen language. All its other texts stay as they are. */
export function localizeRow(row: Row): Row {
  // These rows can come by the thousand, so they are known by their kind.
  if (row.kind === 'invalid') return { ...row, method: t`not JSON-RPC` };
  if (!row.ownWords) return row;
  return { ...row, ...mapWords(row.ownWords, (text) => label(localize(text))) };
}

function mapWords(words: OwnWords, change: (text: string) => string): OwnWords {
  return Object.fromEntries(Object.entries(words).map(([field, text]) => [field, change(text)]));
}
