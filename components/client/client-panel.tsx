import type { ReactElement, ReactNode } from 'react';
import { LogLevelSelect } from '@/components/content/log-level-select';
import { ask } from '@/components/state/bridge';
import { useSharedSetting } from '@/components/state/shared-setting';
import { Checkbox } from '@/components/ui/checkbox';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { FEATURES, type Feature } from '@/lib/protocol/client-capabilities';
import { MetaEditor } from './meta-editor';
import { RootsEditor } from './roots-editor';
import { VersionSelect } from './version-select';

const LABELS: Record<Feature, string> = {
  'elicitation.form': msg`Elicitation by form`,
  'elicitation.url': msg`Elicitation by URL`,
  sampling: msg`Sampling`,
  'sampling.tools': msg`Tools in sampling`,
  roots: msg`Roots`,
  tasks: msg`Tasks`,
  apps: 'MCP Apps',
};

/** How mcp-inspect presents itself to the server. */
export function ClientPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const { id, spec } = connection;
  const [without, setWithout] = useSharedSetting(spec.without ?? [], (changed) =>
    ask('restart', { connection: id, spec: { ...spec, without: changed } }),
  );
  const offer = (feature: Feature, offered: boolean): void => {
    setWithout(
      FEATURES.filter((other) => (other === feature ? !offered : without.includes(other))),
    );
  };
  return (
    <div className="grid content-start gap-x-10 gap-y-4 overflow-auto p-3.5 sm:grid-cols-[15rem_minmax(0,36rem)] lg:grid-cols-[18rem_minmax(0,36rem)]">
      <Section
        title={t`Capabilities`}
        about={t`Switch one off to see how the server treats a host without it. Each change reconnects.`}
      >
        <div>
          {FEATURES.map((feature) => (
            <Checkbox
              key={feature}
              checked={!without.includes(feature)}
              onChange={(offered) => {
                offer(feature, offered);
              }}
            >
              {localize(LABELS[feature])}
            </Checkbox>
          ))}
        </div>
      </Section>
      <div className="space-y-4">
        <div className="grid gap-4 sm:grid-cols-2">
          <Section title={t`Protocol version`} about={t`A change reconnects.`}>
            <VersionSelect connection={connection} />
          </Section>
          <Section title={t`Log level`} about={t`The Logs tab shows the messages.`}>
            <LogLevelSelect connection={connection} label={t`Lowest level to log`} />
          </Section>
        </div>
        <Section title={t`Roots`} about={t`The folders that the server is told it may work in.`}>
          <RootsEditor connection={connection} />
        </Section>
        <Section title={t`Custom _meta`} about={t`Added to each request after the handshake.`}>
          <MetaEditor connection={connection} />
        </Section>
      </div>
    </div>
  );
}

function Section({
  title,
  about,
  children,
}: {
  title: string;
  about: string;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="space-y-1.5">
      <h2 className="font-semibold">{title}</h2>
      <p className="text-muted">{about}</p>
      {children}
    </div>
  );
}
