import { useMemo, type ReactElement } from 'react';
import { NoAnswer } from '@/components/content/no-answer';
import { RawView } from '@/components/content/raw-view';
import { ResultContent } from '@/components/content/result-content';
import { useSchemaCheck } from '@/components/state/schema-checks';
import { useEvent } from '@/components/state/trace-queries';
import { Callout } from '@/components/ui/callout';
import { Hint } from '@/components/ui/hint';
import { JsonTree } from '@/components/ui/json-tree';
import { Tabs } from '@/components/ui/tabs';
import { arrayAt, at, type Json } from '@/lib/json/value';
import { describeRpcError, isErrorResponse, responseIn } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';
import type { WireText } from '@/lib/trace/events';
import type { Row } from '@/lib/trace/rows';
import { OutputFaults } from './output-faults';

interface Props {
  connection: string;
  row: Row;
  outputSchema: Json | undefined;
  tab: [string | undefined, (title: string) => void];
}

export function ResultBody(props: Props): ReactElement | null {
  const { connection, row } = props;
  const { data: event, error } = useEvent(connection, row.answer);
  if (error) return <Hint>{error.message}</Hint>;
  if (row.status === 'pending') return <Hint>Waiting for the server to answer…</Hint>;
  if (event?.kind === 'lifecycle')
    return (
      <div className="overflow-auto">
        <NoAnswer event={event} />
      </div>
    );
  return event?.kind === 'frame' ? <Response {...props} frame={event} /> : null;
}

function Response({ row, outputSchema, tab, frame }: Props & { frame: WireText }): ReactElement {
  const response = useMemo(() => responseIn(frame.raw, row.id) ?? {}, [frame, row.id]);
  const { result = null, error = null } = response;
  const structured = at(result, 'structuredContent');
  const isSuccess = row.status === 'ok' || row.status === 'problem';
  const check = useSchemaCheck(isSuccess ? outputSchema : undefined, structured);
  const marks = useMemo(() => check.faults?.map(({ path }) => path), [check.faults]);
  const hasOnlyStructure = structured !== undefined && !arrayAt(result, 'content')?.length;

  const content = isErrorResponse(response) ? (
    <>
      <Callout
        tone="bad"
        title="The server answered with a JSON-RPC error."
        className="mx-3.5 mt-2.5"
      >
        <p className="whitespace-pre-wrap">{excerpt(describeRpcError(error), 4000)}</p>
      </Callout>
      {at(error, 'data') !== undefined && (
        <JsonTree label="Error data" value={at(error, 'data') ?? null} />
      )}
    </>
  ) : (
    <ResultContent result={result} />
  );

  return (
    <>
      {row.status === 'tool error' && (
        <Callout tone="warn" title="The tool reported an error (isError)." className="mx-3.5 mb-1">
          <p>The call itself worked. A host shows this content to its model.</p>
        </Callout>
      )}
      {isSuccess && outputSchema !== undefined && (
        <OutputFaults check={check} isMissing={structured === undefined} />
      )}
      <Tabs
        label="Views of the answer"
        selection={[tab[0] ?? (hasOnlyStructure ? 'Structured' : undefined), tab[1]]}
        tabs={{
          Content: content,
          Structured: structured !== undefined && (
            <JsonTree label="Structured content" value={structured} marks={marks} />
          ),
          Raw: <RawView text={frame} caption="as received" />,
        }}
      />
    </>
  );
}
