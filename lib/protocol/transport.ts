export const TRANSPORT_KINDS = ['stdio', 'http', 'sse'] as const;

export type TransportKind = (typeof TRANSPORT_KINDS)[number];

export type HeaderList = [name: string, value: string][];

/** Takes a name in lower case. */
export function headerIn(headers: HeaderList | undefined, name: string): string | undefined {
  return headers?.find(([key]) => key.toLowerCase() === name)?.[1];
}
