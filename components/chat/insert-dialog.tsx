import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { completionsFor } from '@/components/call/completions';
import { useArguments } from '@/components/call/use-arguments';
import { SchemaForm } from '@/components/schema-form/schema-form';
import { awaitCall, readRequest } from '@/components/state/calls';
import { draftKey } from '@/components/state/drafts';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Modal } from '@/components/ui/modal';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { insertionOfPrompt, insertionOfResource, type Insertion } from '@/lib/chat/insertion';
import { localize, msg, t } from '@/lib/i18n/text';
import { arrayAt, type Json, type JsonObject } from '@/lib/json/value';
import { expandTemplate, promptSchema, templateSchema } from '@/lib/protocol/argument-schemas';
import { subjectOf, type Item } from '@/lib/protocol/items';
import { InsertableItems, type Picked } from './insertable-items';

/** Its message is the server's. */
class Refusal extends Error {}

export function InsertDialog({
  sources,
  onClose,
}: {
  sources: ConnectionState[];
  onClose: (insertion?: Insertion) => void;
}): ReactElement {
  const [filter, setFilter] = useState('');
  const [withArguments, setWithArguments] = useState<Picked>();
  const inserting = useMutation({
    mutationFn: ({ args, ...picked }: Picked & { args: Json }) => fetchInsertion(picked, args),
  });
  // A callback that is given to `mutate` is dropped if the dialog has been closed meanwhile.
  const insert = (picked: Picked, args: Json): void => {
    inserting.mutate({ ...picked, args }, { onSuccess: onClose });
  };
  const pick = (picked: Picked): void => {
    if (schemaOf(picked.item)) setWithArguments(picked);
    else insert(picked, {});
  };
  return (
    <Modal label={t`Insert a prompt or a resource`} onClose={onClose}>
      <fieldset
        disabled={inserting.isPending}
        className="flex max-h-[70vh] min-w-0 flex-col gap-2 p-3"
      >
        {withArguments ? (
          <ArgumentsForm
            {...withArguments}
            onBack={() => {
              setWithArguments(undefined);
              inserting.reset();
            }}
            onSubmit={(args) => {
              insert(withArguments, args);
            }}
          />
        ) : (
          <>
            <input
              aria-label={t`Filter prompts and resources`}
              placeholder={t`Filter prompts and resources`}
              className="control shrink-0"
              value={filter}
              onChange={({ target }) => {
                setFilter(target.value);
              }}
            />
            <div className="overflow-auto">
              {sources.map((server) => (
                <InsertableItems key={server.id} server={server} filter={filter} onPick={pick} />
              ))}
            </div>
          </>
        )}
        {inserting.error && (
          <Callout tone="bad" title={t`Nothing was inserted.`}>
            <Visible>
              {inserting.error instanceof Refusal
                ? inserting.error.message
                : localize(inserting.error.message)}
            </Visible>
          </Callout>
        )}
      </fieldset>
    </Modal>
  );
}

function ArgumentsForm({
  server,
  item,
  onBack,
  onSubmit,
}: Picked & { onBack: () => void; onSubmit: (args: Json) => void }): ReactElement {
  const { kind, name, address } = item;
  const schema = useMemo(() => schemaOf(item) ?? {}, [item]);
  const args = useArguments(draftKey(server, subjectOf(item)), schema);
  const ref: JsonObject =
    kind === 'prompts'
      ? { type: 'ref/prompt', name: address }
      : { type: 'ref/resource', uri: address };
  return (
    <>
      <h3 className="code truncate font-semibold">
        <Visible>{name}</Visible>
      </h3>
      <SchemaForm {...args.form} complete={completionsFor(server, ref, args.value)} />
      <div className="flex gap-2">
        <Button
          look="primary"
          onClick={() => {
            onSubmit(args.value);
          }}
        >
          {t`Insert`}
        </Button>
        <Button onClick={onBack}>{t`Back`}</Button>
      </div>
    </>
  );
}

/** Undefined for an item that takes no arguments. */
function schemaOf({ kind, address, definition }: Item): Json | undefined {
  if (kind === 'templates') return templateSchema(address);
  return arrayAt(definition, 'arguments')?.length ? promptSchema(definition) : undefined;
}

async function fetchInsertion({ server, item }: Picked, args: Json): Promise<Insertion> {
  const { kind, address } = item;
  const isPrompt = kind === 'prompts';
  const uri = kind === 'templates' ? expandTemplate(address, args) : address;
  const request = isPrompt
    ? { method: 'prompts/get', params: { name: address, arguments: args } }
    : readRequest(uri);
  const { call, result } = await awaitCall(server.id, subjectOf(item), request);
  if (result === undefined)
    throw call?.last.reason
      ? new Refusal(call.last.reason)
      : new Error(msg`The server gave no result. History has the request.`);
  return isPrompt ? insertionOfPrompt(address, result) : insertionOfResource(uri, result);
}
