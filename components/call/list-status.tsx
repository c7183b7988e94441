import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { Pending } from '@/components/content/pending';
import { isReadOnly } from '@/components/content/read-only';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { LISTS, type ListKind } from '@/lib/protocol/lists';
import { itemsOfKind } from './list-nouns';

interface Props {
  connection: ConnectionState;
  kinds: readonly [ListKind, ...ListKind[]];
}

function ListAgain({ connection, kinds, children }: Props & { children: string }): ReactElement {
  const list = (): void => {
    for (const kind of kinds) dispatch('list', { connection: connection.id, kind });
  };
  return (
    <Button disabled={connection.status !== 'Connected'} onClick={list}>
      {children}
    </Button>
  );
}

export function ListFaults({ connection, kinds }: Props): ReactElement {
  return (
    <>
      {kinds.map((kind) => {
        const { diagnosis } = connection.lists[kind];
        // If the connection is down, ConnectionNotice already shows the reason.
        if (!diagnosis || connection.status !== 'Connected') return null;
        return (
          <DiagnosisView key={kind} diagnosis={diagnosis} className="m-2">
            <ListAgain connection={connection} kinds={[kind]}>
              {t`List again`}
            </ListAgain>
          </DiagnosisView>
        );
      })}
    </>
  );
}

export function EmptyList({
  connection,
  kinds,
  loading,
}: Props & { loading: boolean }): ReactElement {
  const [kind] = kinds;
  const { capability } = LISTS[kind];
  const items = itemsOfKind(kind);
  if (loading)
    return (
      <Pending>{t`Listing ${items}… History shows the request until it is answered.`}</Pending>
    );
  if (isReadOnly(connection))
    return (
      <Hint>
        {t`The trace holds no list of ${items}. History shows everything that was recorded.`}
      </Hint>
    );
  const isUnasked = connection.lists[kind].status === 'unasked';
  return (
    <Hint>
      {isUnasked
        ? t`The server does not declare the ${capability} capability, so hosts will not ask it for ${items}.`
        : t`The server lists no ${items}. Register one, then restart the server.`}
      <ListAgain connection={connection} kinds={kinds}>
        {isUnasked ? t`List anyway` : t`List again`}
      </ListAgain>
    </Hint>
  );
}
