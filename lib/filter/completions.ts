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
        help: operator.help,
        filter: `${before}${operator.key}:`,
      }),
    );
  }
  const typed = value.split(/[,，]/).at(-1) ?? '';
  const before = filter.slice(0, filter.length - typed.length);
  const values = OPERATORS.find((operator) => operator.key === key)?.values ?? [];
  return values
    .filter((offer) => offer !== typed && offer.startsWith(typed.toLowerCase()))
    .map((offer) => ({ label: offer, help: '', filter: `${before}${offer} ` }));
}
