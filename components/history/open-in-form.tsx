import type { ReactElement } from 'react';
import { argumentsIn } from '@/components/call/use-arguments';
import { useCalls } from '@/components/state/calls';
import { saveDraft, traceDraftKey } from '@/components/state/drafts';
import { goTo, goToItem } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import type { ItemRef } from '@/lib/problems/problem';
import { subjectOf } from '@/lib/protocol/items';
import type { Row } from '@/lib/session/rows';

interface Props {
  connection: string;
  row: Row;
  item: ItemRef;
  request: Json | undefined;
}

/** Puts the arguments of a trace's row in its item's form, beside the result of that call. */
export function OpenInForm({ connection, row, item, request }: Props): ReactElement {
  const subject = subjectOf({ kind: item.kind, key: item.address });
  const call = useCalls(connection, subject)?.find(({ first, last }) =>
    [first.index, last.index].includes(row.index),
  );
  const run = call && String(call.id);
  const open = (): void => {
    saveDraft(traceDraftKey(connection, subject, run), {
      json: stringifyJson(argumentsIn(request, item), 2),
    });
    goToItem(item);
    goTo({ run }, { replace: true });
  };
  return <Button look="small" onClick={open}>{t`Open in form`}</Button>;
}
