import type { ReactElement } from 'react';
import { TONES, type Tone } from '@/components/ui/badge';
import { Callout, FoldedCallout } from '@/components/ui/callout';
import { ExternalLink } from '@/components/ui/external-link';
import { Visible } from '@/components/ui/visible';
import { localize, t } from '@/lib/i18n/text';
import { localizedDetail, type Problem, type RuleInfo } from '@/lib/problems/problem';
import type { Severity } from '@/lib/severity';
import { formatCount } from '@/lib/text/units';

const MAX_SHOWN_PER_RULE = 5;

export const SEVERITY_TONES = {
  error: 'bad',
  warning: 'warn',
  hint: 'neutral',
} as const satisfies Record<Severity, Tone>;

/** The signs differ in shape, so that severity does not depend on colour alone. */
export const SEVERITY_SIGNS: Record<Severity, string> = { error: '●', warning: '▲', hint: '○' };

/** The problems of one tool, result or row: a note for each rule, with its fix. */
export function ProblemNotes({
  problems,
  className,
  isBrief,
  isOpen,
}: {
  problems: Problem[];
  className?: string;
  /** Collapses the notes into one line if there are several. */
  isBrief?: boolean;
  /** Shows warnings and hints in full too. */
  isOpen?: boolean;
}): ReactElement | null {
  const [worst] = problems;
  if (!worst) return null;
  const rules = new Map(problems.map(({ rule }) => [rule.id, rule]));
  const showsItemNames = new Set(problems.map(({ item }) => item?.address)).size > 1;
  const notes = (
    <div className="space-y-1.5">
      {[...rules.values()].map((rule) => (
        <RuleNote
          key={rule.id}
          rule={rule}
          problems={problems.filter((problem) => problem.rule.id === rule.id)}
          showsItemNames={showsItemNames}
          isOpen={isOpen ?? rule.severity === 'error'}
        />
      ))}
    </div>
  );
  return (
    <div className={className}>
      {isBrief && rules.size > 1 ? (
        <details>
          <summary className={TONES[SEVERITY_TONES[worst.rule.severity]]}>
            {localize(formatCount(problems.length, 'problem'))}
          </summary>
          {notes}
        </details>
      ) : (
        notes
      )}
    </div>
  );
}

function RuleNote({
  rule,
  problems,
  showsItemNames,
  isOpen,
}: {
  rule: RuleInfo;
  problems: Problem[];
  showsItemNames: boolean;
  isOpen: boolean;
}): ReactElement {
  const shown = problems.slice(0, MAX_SHOWN_PER_RULE);
  const Note = isOpen ? Callout : FoldedCallout;
  return (
    <Note tone={SEVERITY_TONES[rule.severity]} title={localize(rule.message)}>
      <div>
        {shown.map(({ detail, item, list }, index) => (
          <p key={index}>
            {list && showsItemNames && (
              <span className="code">
                <Visible>{item?.address}</Visible>{' '}
              </span>
            )}
            {localizedDetail({ rule, detail })}
          </p>
        ))}
        {problems.length > shown.length && <p>{t`There are more, in Problems.`}</p>}
        <p>
          <Visible>{localize([...new Set(shown.map(({ fix }) => fix))].join(' '))}</Visible>
        </p>
        <RuleSources rule={rule} />
      </div>
    </Note>
  );
}

export function RuleSources({ rule: { id, sources } }: { rule: RuleInfo }): ReactElement {
  return (
    <p className="text-xs leading-5 text-muted">
      <span className="code">{id}</span>
      {sources.map(({ title, url, asOf }, index) => (
        <span key={index} title={asOf && t`As of ${asOf}`}>
          {' · '}
          <ExternalLink href={url}>{localize(title)}</ExternalLink>
        </span>
      ))}
    </p>
  );
}
