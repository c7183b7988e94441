export const MODERN_VERSIONS = ['2026-07-28'] as const;
export const LEGACY_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'] as const;

export const PROTOCOL_CHOICES = [
  'auto',
  'legacy',
  'modern',
  ...MODERN_VERSIONS,
  ...LEGACY_VERSIONS,
] as const;

export type ProtocolChoice = (typeof PROTOCOL_CHOICES)[number];

export function isModern(version: string | undefined): boolean {
  return MODERN_VERSIONS.some((modern) => modern === version);
}

/** The modern era has no `ping`, so its cheapest request is used instead. */
export function pingMethod(version: string | undefined): string {
  return isModern(version) ? 'server/discover' : 'ping';
}

/** Whether a tool's arguments may have to be repeated in `Mcp-Param-*` headers. */
export function mirrorsParams({
  transport,
  protocolVersion,
}: {
  transport: string;
  protocolVersion: string;
}): boolean {
  return transport === 'http' && isModern(protocolVersion);
}
