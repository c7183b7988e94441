import { msg } from '@/lib/i18n/text';
import { joinedByAnd } from '@/lib/text/conjunctions';
import type { Source } from './problem';

/** The official clients' names in problems. A test checks each claim about a client against it. */
export const CLIENTS = {
  typescript1: 'TypeScript SDK 1.x',
  typescript2: 'TypeScript SDK 2.x',
  python1: 'Python SDK 1.x',
  python2: 'Python SDK 2.x',
} as const;

export type ClientName = (typeof CLIENTS)[keyof typeof CLIENTS];

const sdkSource = (title: string, repository: string): Source => ({
  title,
  url: `https://github.com/modelcontextprotocol/${repository}`,
  asOf: '2026-12',
});

export const TYPESCRIPT_SDK = sdkSource('TypeScript SDK', 'typescript-sdk');
export const PYTHON_SDK = sdkSource('Python SDK', 'python-sdk');

/** Version 1 of each SDK speaks only the legacy era. */
export function typescriptClients(isModern: boolean): ClientName[] {
  return isModern ? [CLIENTS.typescript2] : [CLIENTS.typescript1, CLIENTS.typescript2];
}

export function pythonClients(isModern: boolean): ClientName[] {
  return isModern ? [CLIENTS.python2] : [CLIENTS.python1, CLIENTS.python2];
}

export type Refused = 'list' | 'call' | 'result' | 'message';

const REFUSALS: Record<Refused, (names: string) => string> = {
  list: (names) => msg`Clients on ${names} refuse the whole list.`,
  call: (names) => msg`Clients on ${names} refuse to call the tool.`,
  result: (names) => msg`Clients on ${names} refuse the result.`,
  message: (names) => msg`Clients on ${names} refuse the message.`,
};

export function clientsRefuse(clients: ClientName[], what: Refused): string {
  return REFUSALS[what](joinedByAnd(clients));
}
