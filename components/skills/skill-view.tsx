import { useMemo, type ReactElement } from 'react';
import { ItemHeader } from '@/components/call/item-header';
import { SEVERITY_TONES } from '@/components/content/problem-notes';
import { isReadOnly } from '@/components/content/read-only';
import { useRoutePart } from '@/components/state/route';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Hint } from '@/components/ui/hint';
import { JsonTree } from '@/components/ui/json-tree';
import { Paged } from '@/components/ui/paged';
import { Tabs } from '@/components/ui/tabs';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import type { Item } from '@/lib/protocol/items';
import type { SkillFinding } from '@/lib/skills/finding';
import { filesOf, readSkill } from '@/lib/skills/skill';
import { MAIN_FILE } from '@/lib/skills/uri';
import { unread } from '@/lib/skills/verdict';
import { FileList } from './file-list';
import { FileView } from './file-view';
import { OutcomeBadge } from './status-badges';
import { useSkillVerdict, verifySkills } from './use-skills';

const FINDINGS_PER_PAGE = 5;

interface Props {
  connection: ConnectionState;
  item: Item;
  isListed: boolean;
}

export function SkillView({ connection, item, isListed }: Props): ReactElement {
  const skill = useMemo(() => readSkill(item.definition), [item]);
  const verdict = useSkillVerdict(connection.id, skill.uri);
  const files = useMemo(() => verdict?.files ?? filesOf(skill).map(unread), [verdict, skill]);
  const main = files.find(({ path }) => path === MAIN_FILE);
  // The header shows the faults of a listed entry, which are the findings that have a path.
  const findings = [
    ...(verdict?.findings.filter(({ path }) => !isListed || !path) ?? []),
    ...files.flatMap((file) => file.findings),
  ];
  const badges = (
    <>
      <OutcomeBadge outcome={verdict?.outcome} />
      {skill.isDynamic && <Badge>{t`dynamic`}</Badge>}
      {!isListed && <Badge>{t`not listed`}</Badge>}
    </>
  );
  return (
    <>
      <ItemHeader connection={connection.id} item={item} badges={badges} />
      <Tabs
        label={t`Views of the skill`}
        selection={useRoutePart('tab')}
        aside={
          !isReadOnly(connection) && (
            <Button
              look="small"
              disabled={connection.status !== 'Connected' || !main}
              onClick={() => {
                verifySkills(connection.id, skill.uri);
              }}
            >
              {t`Verify`}
            </Button>
          )
        }
        lead={findings.length > 0 && <Findings findings={findings} />}
        tabs={[
          {
            id: MAIN_FILE,
            title: MAIN_FILE,
            content: main && <FileView connection={connection} file={main} isRendered />,
          },
          {
            id: 'Front matter',
            title: t`Front matter`,
            content: skill.frontMatter ? (
              <JsonTree label={t`Front matter`} value={skill.frontMatter} />
            ) : (
              <Hint>{t`The entry has no front matter.`}</Hint>
            ),
          },
          {
            id: 'Files',
            title: t`Files`,
            count: files.length,
            content: <FileList connection={connection} files={files} isDynamic={skill.isDynamic} />,
          },
          {
            id: 'Entry',
            title: t`Entry`,
            content: <JsonTree label={t`Entry`} value={skill.entry} />,
          },
        ]}
      />
    </>
  );
}

function Findings({ findings }: { findings: SkillFinding[] }): ReactElement {
  return (
    <div
      tabIndex={0}
      className="max-h-[35%] shrink-0 space-y-1.5 overflow-auto border-b px-3.5 py-2"
    >
      <Paged key={findings.length} items={findings} pageSize={FINDINGS_PER_PAGE}>
        {({ severity, message, fix, rule }, index) => (
          <Callout key={index} tone={SEVERITY_TONES[severity]} title={localize(message)}>
            <p>
              <Visible>{localize(fix)}</Visible>{' '}
              <span className="code text-xs text-muted">{rule}</span>
            </p>
          </Callout>
        )}
      </Paged>
    </div>
  );
}
