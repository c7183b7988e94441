import { msg } from '@/lib/i18n/text';
import type { ExitHint } from './hint';

// Windows translates its error messages, so the patterns also match error numbers.

export const portTaken: ExitHint = {
  pattern:
    /EADDRINUSE|address already in use|only one usage of each socket address|(?:Errno|WinError|os error|code)[ :=]+10048\b|\[Errno (?:48|98)\] error while attempting to bind/i,
  explain: () =>
    msg`Its port is taken. Stop the other copy of the server, or connect to that one by its URL.`,
};

export const portRefused: ExitHint = {
  pattern: /listen EACCES|\[Errno (?:13|10013)\] error while attempting to bind|bind.*\b10013\b/is,
  explain: () =>
    msg`The system does not allow the server to use that port. A port below 1024 needs privileges, and Windows reserves some ranges. Give the server another port.`,
};
