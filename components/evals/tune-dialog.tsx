import { useEffect, useRef, useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CopyButton } from '@/components/ui/copy-button';
import { Description } from '@/components/ui/description';
import { Labelled } from '@/components/ui/labelled';
import { Modal } from '@/components/ui/modal';
import { messageOf } from '@/lib/errors';
import type { DescriptionOverride } from '@/lib/evals/report';
import { localize, t } from '@/lib/i18n/text';
import { objectAt } from '@/lib/json/value';
import type { Item } from '@/lib/protocol/items';
import {
  endTuning,
  ownDescription,
  setTyped,
  startTuning,
  useTuningDialog,
  type TuningTarget,
} from './tuning';

interface Props {
  connection: string;
  tools: Item[];
  target: TuningTarget;
  tuning: DescriptionOverride[];
  /** Runs all cases with the tuned descriptions. Undefined while they cannot be run. */
  run: (() => void) | undefined;
}

export function TuneDialog({ connection, tools, target, tuning, run }: Props): ReactElement {
  // What was typed for another tool or argument stays, and is applied too.
  const typed = useTuningDialog().typed[connection] ?? [];
  const textBox = useRef<HTMLTextAreaElement>(null);
  useEffect(() => textBox.current?.focus(), []);
  const [fault, setFault] = useState<string>();
  const { tool, argument } = target;
  const isTarget = (one: TuningTarget): boolean => one.tool === tool && one.argument === argument;
  const own = ownDescription(tools, target);
  const text = (typed.find(isTarget) ?? tuning.find(isTarget))?.description ?? own ?? '';
  const definition = tools.find(({ address }) => address === tool)?.definition;
  const argumentNames = Object.keys(objectAt(definition, 'inputSchema', 'properties') ?? {});
  const isTuned = ({ description, ...one }: DescriptionOverride): boolean =>
    description !== ownDescription(tools, one);

  const close = (): void => {
    setTyped(connection, []);
    endTuning();
  };
  const apply = async (then?: () => void): Promise<void> => {
    try {
      for (const change of typed) {
        const description = isTuned(change) ? change.description : undefined;
        await ask('tuneDescription', { connection, ...change, description });
      }
      close();
      then?.();
    } catch (error) {
      setFault(messageOf(error));
    }
  };

  return (
    <Modal label={t`Tune a description`} onClose={endTuning}>
      <div className="max-h-[84vh] space-y-3 overflow-auto p-4">
        <h2 className="text-[15px] font-bold">{t`Tune a description`}</h2>
        <div className="flex gap-3">
          <Labelled label={t`Tool`}>
            <select
              className="control code"
              value={tool}
              onChange={({ target: { value } }) => {
                startTuning({ tool: value });
              }}
            >
              {[...new Set([...tools.map(({ address }) => address), tool])].map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </Labelled>
          <Labelled label={t`Part`}>
            <select
              className="control code"
              value={argument === undefined ? -1 : argumentNames.indexOf(argument)}
              onChange={({ target: { value } }) => {
                startTuning({ tool, argument: argumentNames[Number(value)] });
              }}
            >
              <option value={-1}>{t`The tool itself`}</option>
              {argumentNames.map((name, index) => (
                <option key={name} value={index}>
                  {t`The argument ${name}`}
                </option>
              ))}
            </select>
          </Labelled>
        </div>
        <div>
          <h3 className="text-xs text-muted">{t`The server’s description`}</h3>
          {own ? (
            <Description text={own} className="max-h-[20vh] overflow-auto" />
          ) : (
            <p className="text-muted">
              {own === undefined ? t`The server does not list this. Pick another.` : t`None.`}
            </p>
          )}
        </div>
        <Labelled label={t`Tuned description`}>
          <textarea
            ref={textBox}
            className="control"
            rows={6}
            disabled={own === undefined}
            value={text}
            onChange={({ target: { value: description } }) => {
              setTyped(connection, [
                ...typed.filter((one) => !isTarget(one)),
                { ...target, description },
              ]);
            }}
          />
        </Labelled>
        <p className="text-xs text-muted">
          {t`Only tuned runs in this panel use it. To keep it, copy it into the server’s source.`}
        </p>
        {fault && <Callout tone="bad" title={localize(fault)} />}
        <div className="flex items-center gap-2">
          <Button
            look="primary"
            disabled={!run || ![...typed, ...tuning].some(isTuned)}
            onClick={() => void apply(run)}
          >
            {t`Apply and run all`}
          </Button>
          <Button disabled={typed.length === 0} onClick={() => void apply()}>
            {t`Apply`}
          </Button>
          <Button className="mr-auto" onClick={close}>
            {t`Cancel`}
          </Button>
          <CopyButton text={() => text} />
        </div>
      </div>
    </Modal>
  );
}
