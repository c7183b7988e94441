import { msg } from '@/lib/i18n/text';
import type { Row, RowInterception } from './rows';

type Notes = Record<RowInterception['action'], Record<RowInterception['side'], string>>;

const NOTES: Notes = {
  held: {
    request: msg`The request is held at a breakpoint.`,
    response: msg`The response is held at a breakpoint.`,
  },
  delayed: {
    request: msg`A standing rule is delaying the request.`,
    response: msg`A standing rule is delaying the response.`,
  },
  passed: {
    request: msg`You held the request and passed it unchanged. The time taken includes that wait.`,
    response: msg`You held the response and passed it unchanged.`,
  },
  released: {
    request: msg`The request was held, and passed by itself when the page or the host went away.`,
    response: msg`The response was held, and passed by itself when the page or either side went away.`,
  },
  edited: {
    request: msg`You edited the request before the server got it.`,
    response: msg`You replaced the server’s response before it was delivered.`,
  },
  answered: {
    request: msg`You answered this request by hand. The server never got it.`,
    response: msg`You replaced the server’s response before it was delivered.`,
  },
  dropped: {
    request: msg`You dropped the request. The server never got it.`,
    response: msg`You dropped the server’s response. It was never delivered.`,
  },
  withdrawn: {
    request: msg`The request was cancelled or the run ended while it was held. The server never got it in this run.`,
    response: msg`The request was cancelled while its response was held, so that was never delivered.`,
  },
};

const NOTES_ON_RULES: Partial<Notes> = {
  passed: {
    request: msg`A standing rule delayed the request. The time taken includes that delay.`,
    response: msg`A standing rule delayed the response.`,
  },
  answered: {
    request: msg`A standing rule answered this request. The server never got it.`,
    response: msg`A standing rule replaced the server’s response before it was delivered.`,
  },
};

/** What became of the request, and then of the response, for each that was intercepted. */
export function outcomesOfInterceptions({ interceptions = [] }: Row): RowInterception[] {
  return interceptions.filter(({ side }, index) => interceptions[index + 1]?.side !== side);
}

export function notesOnInterceptions(row: Row): string[] {
  return outcomesOfInterceptions(row).map(
    ({ action, side, byRule }) => ((byRule && NOTES_ON_RULES[action]) || NOTES[action])[side],
  );
}
