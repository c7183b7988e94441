import { useState, type ReactElement } from 'react';
import { awaitCall } from '@/components/state/calls';
import { dispatch, showNotice } from '@/components/state/notices';
import { goTo } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { isPlainEnter } from '@/components/ui/row-keys';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { GET_SKILL } from '@/lib/protocol/skills';
import { tallyOf } from '@/lib/skills/outcome-text';
import { verifySkills, type Skills } from './use-skills';

export function ListActions({
  connection,
  skills,
}: {
  connection: ConnectionState;
  skills: Skills;
}): ReactElement {
  const { items = [], outcomes, isVerifying } = skills;
  const [uri, setUri] = useState('');
  const { id, status } = connection;
  const isDown = status !== 'Connected';
  return (
    <div className="shrink-0 space-y-1.5 border-t p-2">
      <p role="status" className="text-xs text-muted empty:hidden">
        {outcomes.size > 0 &&
          localize(tallyOf(items.map(({ address }) => outcomes.get(address) ?? 'incomplete')))}
      </p>
      <div className="flex flex-wrap gap-1.5">
        <Button
          look="small"
          disabled={isDown || items.length === 0}
          onClick={() => {
            if (isVerifying) dispatch('stopVerifyingSkills', { connection: id });
            else verifySkills(id);
          }}
        >
          {isVerifying ? t`Stop verifying` : t`Verify all`}
        </Button>
        <Button
          look="small"
          disabled={isDown || isVerifying}
          onClick={() => {
            dispatch('list', { connection: id, kind: 'skills' });
          }}
        >
          {t`Refresh`}
        </Button>
      </div>
      <input
        className="control"
        aria-label={t`Get a skill by its URI`}
        placeholder={t`Get a skill by its URI`}
        spellCheck={false}
        disabled={isDown}
        value={uri}
        onChange={({ target }) => {
          setUri(target.value);
        }}
        onKeyDown={(event) => {
          if (isPlainEnter(event) && uri.trim() !== '') getSkill(id, uri.trim()).catch(showNotice);
        }}
      />
    </div>
  );
}

/** A listing may be partial, so a server can have skills that only this request gives. */
async function getSkill(connection: string, uri: string): Promise<void> {
  const { call, result } = await awaitCall(connection, GET_SKILL, {
    method: GET_SKILL,
    params: { uri },
  });
  const given = stringAt(result, 'skill', 'uri');
  if (given !== undefined) goTo({ item: given });
  else
    showNotice(
      call?.last.reason
        ? msg`The server gave no skill for ${uri}. ${call.last.reason}`
        : msg`The server gave no skill for ${uri}. History shows what happened.`,
    );
}
