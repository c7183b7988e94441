import { msg } from '@/lib/i18n/text';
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
export const PYTHON_SDK = sdkSource(msg`Python SDK`, 'python-sdk');

/** Version 1 of each SDK speaks only the legacy era. */
export function typescriptClients(isModern: boolean): ClientName[] {
  return isModern ? [CLIENTS.typescript2] : [CLIENTS.typescript1, CLIENTS.typescript2];
}

export function pythonClients(isModern: boolean): ClientName[] {
  return isModern ? [CLIENTS.python2] : [CLIENTS.python1, CLIENTS.python2];
}

/** For example, "Clients on Python SDK 1.x refuse the whole list". */
export function clientsRefuse(clients: ClientName[], what: string): string {
  return msg`Clients on ${clients.join(' and ')} refuse ${what}`;
}
