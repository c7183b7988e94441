import type { ReactElement } from 'react';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { MismatchTable } from '@/components/content/mismatch-table';
import { goTo } from '@/components/state/route';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Description } from '@/components/ui/description';
import { Visible } from '@/components/ui/visible';
import type { DescribedTool, DescriptionOverride, EvalFault } from '@/lib/evals/report';
import type { RunGroup } from '@/lib/evals/run-groups';
import { localize, t, tAs } from '@/lib/i18n/text';
import { formatCount } from '@/lib/text/units';
import { startTuning } from './tuning';

interface Props {
  group: RunGroup;
  /** The tuned descriptions that the model was given. */
  tuning: readonly DescriptionOverride[];
}

/** Runs that ended alike, explained by the first of them. */
export function RunGroupView({ group, tuning }: Props): ReactElement {
  const { verdict, count, conversations } = group;
  const { status, turn = 1, faults, calls, diagnosis, reasoning, answer } = verdict;
  const runs = formatCount(count, 'run');
  const ending = {
    passed: tAs('runs')`${runs} passed`,
    failed: tAs('runs')`${runs} failed`,
    error: t`${runs} gave nothing to judge`,
  }[status];
  return (
    <div className="space-y-1.5 wrap-anywhere">
      <div className="flex flex-wrap items-baseline gap-x-2 text-xs text-muted">
        <span>{turn > 1 ? t`${ending} in turn ${turn}` : ending}</span>
        {conversations.map((conversation, index) => (
          <Button
            key={conversation}
            look="link"
            aria-label={index > 0 ? t`Open conversation ${index + 1}` : undefined}
            onClick={() => {
              goTo({ run: String(conversation), result: tuning.length > 0 ? 'tuned' : undefined });
            }}
          >
            {index > 0 ? index + 1 : t`Open the conversation`}
          </Button>
        ))}
      </div>
      {diagnosis && <DiagnosisView diagnosis={diagnosis} tone="warn" isBrief />}
      {faults.map((fault, index) => (
        <FaultView key={index} fault={fault} tuning={tuning} />
      ))}
      {status === 'failed' && (
        <>
          <Quote
            title={t`The model’s calls`}
            text={calls.map((call) => `${call.tool} ${call.arguments}`).join('\n')}
          />
          <Quote title={t`Its reasoning`} text={reasoning} />
          <Quote title={t`Its answer`} text={answer} />
        </>
      )}
    </div>
  );
}

function FaultView({ fault, tuning }: { fault: EvalFault } & Pick<Props, 'tuning'>): ReactElement {
  const { message, expected, chosen, mismatches = [] } = fault;
  return (
    <>
      <p className="font-semibold text-bad">
        <Visible>{localize(message)}</Visible>
      </p>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {expected && <ToolCard title={t`Expected`} tool={expected} tuning={tuning} />}
        {chosen && chosen.name !== expected?.name && (
          <ToolCard title={t`Chosen`} tool={chosen} tuning={tuning} />
        )}
      </div>
      {mismatches.map((mismatch, index) => (
        <MismatchTable key={index} {...mismatch} />
      ))}
    </>
  );
}

function ToolCard(
  props: { title: string; tool: DescribedTool } & Pick<Props, 'tuning'>,
): ReactElement {
  const { name, description } = props.tool;
  const isTuned = props.tuning.some(
    ({ tool, argument }) => tool === name && argument === undefined,
  );
  return (
    <div className="min-w-0 flex-1 basis-44 rounded border bg-page px-2 py-1">
      <div className="flex items-baseline gap-2">
        <span className="shrink-0 text-xs text-muted">{props.title}</span>{' '}
        <span className="code mr-auto font-semibold">
          <Visible>{name}</Visible>
        </span>{' '}
        {isTuned && <Badge tone="warn">{t`tuned`}</Badge>}{' '}
        <Button
          look="link"
          className="text-xs"
          aria-label={t`Tune ${name}`}
          onClick={() => {
            startTuning({ tool: name });
          }}
        >
          {t`Tune`}
        </Button>
      </div>
      {description ? (
        <Description text={description} className="max-h-40 overflow-auto" />
      ) : (
        <p className="text-muted">{t`No description.`}</p>
      )}
    </div>
  );
}

function Quote({ title, text }: { title: string; text?: string }): ReactElement | undefined {
  if (!text) return undefined;
  return (
    <div>
      <h4 className="text-xs text-muted">{title}</h4>
      <p className="border-l-2 pl-2 whitespace-pre-wrap">
        <Visible>{text}</Visible>
      </p>
    </div>
  );
}
