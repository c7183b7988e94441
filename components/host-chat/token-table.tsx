import type { ReactElement } from 'react';
import { useHostUsage } from '@/components/state/host-chat';
import type { HostSetup } from '@/lib/host-chat/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { formatCount, formatInteger } from '@/lib/text/units';

const SHARES = [
  ['system', msg`System prompt`],
  ['tools', msg`Tool definitions`],
  ['messages', msg`Messages`],
  ['results', msg`Tool results`],
] as const;

interface Props {
  connection: string;
  seq: number;
  setup: HostSetup;
}

/** Where a request's input tokens went. A provider counts only their sum. */
export function TokenTable({ connection, seq, setup }: Props): ReactElement {
  const { shares, tools, isPartial } = setup;
  const { input, cached } = useHostUsage(connection, seq) ?? {};
  const total = SHARES.reduce((sum, [key]) => sum + shares[key], 0);
  const notes = [
    t`Figures with ~ are estimates, since each model has its own tokenizer.`,
    input === undefined && t`The provider has given no count for this request.`,
    shares.images > 0 && t`The estimates leave out ${formatCount(shares.images, 'image')}.`,
    tools.some(({ source }) => source !== 'api') &&
      t`A tool that is described in the prompt or in a result is counted as part of that text.`,
    isPartial && t`The provider keeps the earlier messages, so the estimates leave them out.`,
  ];
  return (
    <div className="space-y-2 px-3.5 py-2 text-xs">
      <table aria-label={t`Input tokens`} className="w-full leading-6 tabular-nums">
        <tbody>
          {SHARES.map(([key, title]) => (
            <Line key={key} title={localize(title)} share={shares[key] / (total || 1)}>
              {`~${formatInteger(shares[key])}`}
            </Line>
          ))}
        </tbody>
        <tfoot className="border-t">
          <Line title={t`Estimated input`}>{`~${formatInteger(total)}`}</Line>
          {input !== undefined && (
            <Line title={t`Counted by the provider`}>{formatInteger(input)}</Line>
          )}
          {cached !== undefined && (
            <Line title={t`Read from its cache`}>{formatInteger(cached)}</Line>
          )}
        </tfoot>
      </table>
      {notes.map(
        (note, index) =>
          note && (
            <p key={index} className="text-muted">
              {note}
            </p>
          ),
      )}
    </div>
  );
}

function Line(props: { title: string; share?: number; children: string }): ReactElement {
  const { title, share = 0, children } = props;
  return (
    <tr>
      <th scope="row" className="pr-2 text-left font-normal whitespace-nowrap">
        {title}
      </th>
      <td aria-hidden className="w-full">
        <div className="h-2 rounded-sm bg-accent" style={{ width: `${share * 100}%` }} />
      </td>
      <td className="pl-2 text-right">{children}</td>
    </tr>
  );
}
