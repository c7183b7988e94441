import { localize } from '@/lib/i18n/text';
import { ROW_STATUSES } from '@/lib/session/rows';
import { filterForStatus, statusWord } from '@/lib/session/status-words';
import { OPERATORS } from './operators';
import { termsOf } from './terms';

export interface Completion {
  label: string;
  help: string;
  /** The whole filter after this completion is accepted. */
  filter: string;
}

/** The completions for the end of a filter. */
export function completionsOf(filter: string): Completion[] {
  const last = termsOf(filter).at(-1);
  const { key, value = '' } = (last?.end === filter.length && last) || {};
  if (key === undefined) {
    const typed = value.replace(/^[-!]$/, '');
    const before = filter.slice(0, filter.length - typed.length);
    return OPERATORS.filter((operator) => operator.key.startsWith(typed.toLowerCase())).map(
      (operator) => ({
        label: `${operator.key}:`,
        help: localize(operator.help),
        filter: `${before}${operator.key}:`,
      }),
    );
  }
  const typed = value.split(/[,，]/).at(-1) ?? '';
  const before = filter.slice(0, filter.length - typed.length);
  const values = OPERATORS.find((operator) => operator.key === key)?.values ?? [];
  return values
    .map((offer) => ({
      label: offer,
      help: shownAs(`${key}:${offer}`),
      filter: `${before}${offer} `,
    }))
    .filter(
      ({ label, help }) =>
        label !== typed && [label, help].some((word) => word.startsWith(typed.toLowerCase())),
    );
}

/** The word that History shows for a term's status, if it is translated. Typing it finds the term. */
function shownAs(term: string): string {
  const status = ROW_STATUSES.find((known) => filterForStatus(known) === term);
  return status ? statusWord(status) : '';
}
