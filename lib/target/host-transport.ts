import type { ServerSpec } from './spec';

/** A host speaks only stdio to the command of a config, so an address that it prints is not dialled. */
export function asHostsStartIt(spec: ServerSpec): ServerSpec {
  return spec.target.kind === 'command' && !spec.servesAt ? { ...spec, transport: 'stdio' } : spec;
}
