import { hostNamed } from '@/lib/config/hosts';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { withHostTransport } from '@/lib/target/host-transport';
import { Config } from '@/proxy/configs/config-file';
import { hostConfigPaths } from '@/proxy/configs/config-places';
import { listConfig } from '@/proxy/configs/host-configs';
import { hostEntry } from '@/proxy/configs/host-entry';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

type ConfigOperation = 'configs' | 'pastedConfig' | 'configuredSpec' | 'hostEntry';

/** `named` is the config given on the command line. The page asks which of its servers to open. */
export function configOperations(
  workspace: Workspace,
  named: string | undefined,
): Pick<Handlers, ConfigOperation> {
  const paths = (): string[] => [
    ...new Set([...(named === undefined ? [] : [named]), ...hostConfigPaths()]),
  ];
  return {
    configs: () =>
      paths()
        .map((path) => ({ ...listConfig({ path }), isNamed: path === named }))
        .filter(({ servers, fault }) => servers.length > 0 || fault),
    pastedConfig: ({ text }) => listConfig({ text }),
    configuredSpec: ({ source, name, shown, inputs }) => {
      if ('path' in source && !paths().includes(source.path))
        throw new InputError(msg`That config is not among those listed.`);
      if (listConfig(source).servers.find((server) => server.name === name)?.command !== shown)
        throw new InputError(
          msg`That entry has changed since it was shown, so nothing was started. Look at it again.`,
        );
      return withHostTransport(new Config(source).server(name, inputs).spec);
    },
    hostEntry: ({ connection, host: hostName, ...choices }) => {
      const host = hostNamed(hostName);
      if (!host) throw new InputError(msg`There is no such host.`);
      return hostEntry(host, workspace.get(connection), choices);
    },
  };
}
