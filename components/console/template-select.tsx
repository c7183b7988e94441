import type { ReactElement } from 'react';
import { freshId, setConsoleText } from '@/components/state/console';
import { useItems } from '@/components/state/trace-queries';
import type { ConnectionState } from '@/lib/bridge/state';
import { t, tAs } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { templatesFor } from '@/lib/protocol/templates';
import { LEGACY_VERSIONS, MODERN_VERSIONS } from '@/lib/protocol/versions';

export function TemplateSelect({ connection }: { connection: ConnectionState }): ReactElement {
  const { handshake } = connection;
  const samples = {
    tool: useItems(connection, 'tools')?.[0]?.address,
    uri: useItems(connection, 'resources')?.[0]?.address,
    prompt: useItems(connection, 'prompts')?.[0]?.address,
  };
  const versions = handshake
    ? [handshake.protocolVersion]
    : [LEGACY_VERSIONS[0], MODERN_VERSIONS[0]];
  const choose = (choice: string): void => {
    const [version = '', name = ''] = JSON.parse(choice) as string[];
    const template = templatesFor(version, samples, freshId()).get(name);
    if (template) setConsoleText(connection, stringifyJson(template, 2));
  };
  return (
    <select
      aria-label={t`Template`}
      className="control w-56 px-1.5"
      defaultValue=""
      onChange={({ target }) => {
        choose(target.value);
      }}
    >
      <option value="" disabled>
        {t`Start from a template`}
      </option>
      {versions.map((version) => (
        <optgroup key={version} label={version}>
          {[...templatesFor(version, samples, '').keys()].map((name) => (
            <option key={name} value={JSON.stringify([version, name])}>
              {labelOf(name)}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

function labelOf(template: string): string {
  if (template === 'result') return tAs('a response')`a result`;
  return template === 'error' ? tAs('a response')`an error` : template;
}
