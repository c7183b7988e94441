import { t } from '@/lib/i18n/text';
import { tell } from './terminal';

export async function openBrowser(link: string): Promise<void> {
  const reportFailure = (): void => {
    tell(t`No browser could be opened. Open the link above yourself.`);
  };
  const { default: open } = await import('open');
  await open(link).then((opener) => opener.on('error', reportFailure), reportFailure);
}
