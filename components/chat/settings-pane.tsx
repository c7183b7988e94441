import type { ReactElement } from 'react';
import { useImitatedHost } from '@/components/model/host-select';
import { Labelled } from '@/components/ui/labelled';
import type { ConnectionState } from '@/lib/bridge/state';
import { describeImitation } from '@/lib/host-profiles/profile';
import { localize, t } from '@/lib/i18n/text';
import { MAX_STEPS } from '@/lib/limits';
import type { ChatSettings, Stored } from './drafts';
import { ServerTools } from './server-tools';

const STEP_CHOICES = [1, 2, 3, 5, 10, 20, 50, MAX_STEPS];

interface Props {
  servers: ConnectionState[];
  settings: Stored<ChatSettings>;
}

/** What the model is given. A change applies from the next message. */
export function SettingsPane({ servers, settings }: Props): ReactElement {
  const [{ system, maxSteps }, change] = settings;
  const host = useImitatedHost();
  return (
    <aside
      aria-label={t`Tools and prompt`}
      className="w-72 shrink-0 space-y-3 overflow-auto border-l bg-shade px-3.5 py-2.5 narrow:absolute narrow:inset-0 narrow:w-auto narrow:border-0"
    >
      {host && <p className="text-xs text-muted">{localize(describeImitation(host))}</p>}
      <Labelled label={t`System prompt`}>
        <textarea
          className="control field-sizing-content max-h-48 min-h-12 resize-none"
          placeholder={host ? undefined : t`Each server’s instructions follow it.`}
          value={system}
          onChange={({ target }) => {
            change((all) => ({ ...all, system: target.value }));
          }}
        />
      </Labelled>
      <label className="flex items-center justify-between gap-2 text-xs text-muted">
        {t`Most steps for one message`}
        <select
          className="control w-auto text-ink"
          value={maxSteps}
          onChange={({ target }) => {
            change((all) => ({ ...all, maxSteps: Number(target.value) }));
          }}
        >
          {STEP_CHOICES.map((steps) => (
            <option key={steps}>{steps}</option>
          ))}
        </select>
      </label>
      {servers.map((server) => (
        <ServerTools key={server.id} server={server} settings={settings} />
      ))}
    </aside>
  );
}
