import type { ReactElement } from 'react';
import { ItemBrowser } from '@/components/call/item-browser';
import { isReadOnly } from '@/components/content/read-only';
import { readResource } from '@/components/state/calls';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { ListActions } from './list-actions';
import { SkillView } from './skill-view';
import { OutcomeBadge } from './status-badges';
import { useSkills } from './use-skills';

export function SkillsPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const skills = useSkills(connection);
  return (
    <ItemBrowser
      connection={connection}
      label={t`Skills`}
      kinds={['skills']}
      items={skills.items}
      badge={({ address }) => <OutcomeBadge outcome={skills.outcomes.get(address)} isBrief />}
      footnote={!isReadOnly(connection) && <ListActions connection={connection} skills={skills} />}
      // A host must not read a skill's files before they are needed, so only a click does.
      onClick={({ address }) => {
        if (connection.status === 'Connected' && address !== '')
          readResource(connection.id, address);
      }}
    >
      {(item) => (
        <SkillView connection={connection} item={item} isListed={!skills.unlisted.includes(item)} />
      )}
    </ItemBrowser>
  );
}
