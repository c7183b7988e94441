import type { ServerSpec } from './spec';

/** Forces stdio for a config's command, since hosts never connect to a URL that it prints. */
export function withHostTransport(spec: ServerSpec): ServerSpec {
  return spec.target.kind === 'command' && !spec.servesAt ? { ...spec, transport: 'stdio' } : spec;
}
