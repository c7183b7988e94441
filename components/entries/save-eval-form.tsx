import { useState, type ReactElement } from 'react';
import { evalsFile } from '@/components/state/evals';
import { useItems } from '@/components/state/trace-queries';
import { Checkbox } from '@/components/ui/checkbox';
import { Labelled } from '@/components/ui/labelled';
import type { ChatSetup } from '@/lib/bridge/chat-contract';
import type { EvalsListing } from '@/lib/bridge/eval-contract';
import type { ConnectionState } from '@/lib/bridge/state';
import type { ChatItem } from '@/lib/chat/state';
import { asJson } from '@/lib/checks/list-format';
import { freeName } from '@/lib/checks/names';
import {
  caseFrom,
  notesOnOffer,
  proposeCase,
  suggestCaseName,
  type ProposedTurn,
} from '@/lib/evals/from-chat';
import { localize, t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { formatCount } from '@/lib/text/units';
import { ExpectedCalls } from './expected-calls';
import { SaveEntryForm } from './save-entry-form';

const NO_TURN: ProposedTurn = { prompt: '', calls: [], results: new Map() };

interface Props {
  connection: ConnectionState;
  items: ChatItem[];
  setup: ChatSetup | undefined;
  listing: EvalsListing;
  /** Receives the case's name if the case was saved. */
  onClose: (name?: string) => void;
}

export function SaveEvalForm({ connection, items, setup, listing, onClose }: Props): ReactElement {
  const tools = useItems(connection, 'tools') ?? [];
  const [{ turns, notes }] = useState(() => proposeCase(items));
  const { system = '', servers = [] } = setup ?? {};
  const names = tools.map(({ address }) => address);
  const earlier = turns.slice(0, -1);
  const [last, setLast] = useState(turns.at(-1) ?? NO_TURN);
  const [name, setName] = useState(() =>
    freeName(
      suggestCaseName(turns),
      listing.cases.map((listed) => listed.name),
    ),
  );
  const [contains, setContains] = useState('');
  const [hasEarlier, setHasEarlier] = useState(true);
  const [hasSystem, setHasSystem] = useState(true);
  const [runTools, setRunTools] = useState(false);

  const save = async (): Promise<string> => {
    const kept = hasEarlier ? [...earlier, last] : [last];
    const evalCase = caseFrom({
      name,
      turns: kept,
      system: hasSystem ? system : '',
      contains,
      runTools,
    });
    await evalsFile.edit({ text: stringifyJson(asJson(evalCase), 2) });
    return evalCase.name;
  };

  return (
    <SaveEntryForm noun="eval" path={listing.path} save={save} onClose={onClose}>
      <Labelled label={t`Name`}>
        <input
          className="control"
          required
          value={name}
          onChange={({ target }) => {
            setName(target.value);
          }}
        />
      </Labelled>
      <Labelled label={t`The user says`}>
        <textarea
          className="control h-auto py-1"
          rows={2}
          required
          value={last.prompt}
          onChange={({ target }) => {
            setLast({ ...last, prompt: target.value });
          }}
        />
      </Labelled>
      <ExpectedCalls
        calls={last.calls}
        tools={names}
        onChange={(calls) => {
          setLast({ ...last, calls });
        }}
      />
      <Labelled label={t`The answer contains (optional)`}>
        <input
          className="control"
          value={contains}
          onChange={({ target }) => {
            setContains(target.value);
          }}
        />
      </Labelled>
      <div>
        {earlier.length > 0 && (
          <Checkbox checked={hasEarlier} onChange={setHasEarlier}>
            {t`Begin with the ${formatCount(earlier.length, 'earlier message')}, and expect the same calls there`}
          </Checkbox>
        )}
        {system.trim() && (
          <Checkbox checked={hasSystem} onChange={setHasSystem}>
            {t`Use this chat’s system prompt`}
          </Checkbox>
        )}
        <Checkbox checked={runTools} onChange={setRunTools}>
          {t`Run the tools on the server`}
        </Checkbox>
        {!runTools && (
          <p className="text-xs text-muted">
            {t`No tool is run. If the model needs a result to go on, the result from this chat is saved in the file.`}
          </p>
        )}
      </div>
      {[...notes, ...notesOnOffer(connection.id, names, servers)].map((note) => (
        <p key={note} className="wrap-anywhere text-warn">
          {localize(note)}
        </p>
      ))}
    </SaveEntryForm>
  );
}
