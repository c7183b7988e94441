import { msg } from '@/lib/i18n/text';

export const QUOTE_THE_SEPARATOR = msg`In PowerShell, write '--' with the quotes.`;
export const COMMAND_GOES_LAST = `${msg`A server's command goes last, after --.`} ${QUOTE_THE_SEPARATOR}`;
export const OPTIONS_GO_LAST = `${msg`A server's own options go last, after --.`} ${QUOTE_THE_SEPARATOR}`;
