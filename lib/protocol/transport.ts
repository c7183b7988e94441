export const TRANSPORT_KINDS = ['stdio', 'http', 'sse'] as const;

export type TransportKind = (typeof TRANSPORT_KINDS)[number];

export type HeaderList = [name: string, value: string][];
