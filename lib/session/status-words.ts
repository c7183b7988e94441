import { currentLanguage, tAs } from '@/lib/i18n/text';
import type { RowStatus } from './rows';

const WORDS: Record<RowStatus, () => string> = {
  none: () => '',
  pending: () => tAs('status')`pending`,
  ok: () => tAs('status')`ok`,
  error: () => tAs('status')`error`,
  'tool error': () => tAs('status')`tool error`,
  'needs input': () => tAs('status')`needs input`,
  cancelled: () => tAs('status')`cancelled`,
  timeout: () => tAs('status')`timeout`,
  failed: () => tAs('status')`failed`,
  redirected: () => tAs('status')`redirected`,
  unanswered: () => tAs('status')`unanswered`,
  problem: () => tAs('status')`problem`,
  'not offered': () => tAs('status')`not offered`,
};

/** A status in the chosen language. */
export function statusWord(status: RowStatus): string {
  return WORDS[status]();
}

/** The filter for a status, if the word that is shown is not the one to type. */
export function filterForStatus(status: RowStatus): string | undefined {
  if (currentLanguage() === 'en' || status === 'none') return undefined;
  return `status:${status.replace(' ', '-')}`;
}
