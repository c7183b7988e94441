import type { ComponentProps, ReactElement } from 'react';
import { useEvent, useExchange } from '@/components/state/trace-queries';
import { Hint } from '@/components/ui/hint';
import { Tabs } from '@/components/ui/tabs';
import { localize, t } from '@/lib/i18n/text';
import { EventView, HttpHead } from './event-view';
import { Pending } from './pending';
import { RawView } from './raw-view';
import { ReplyView } from './reply-view';

interface Props extends Partial<ComponentProps<typeof Tabs>> {
  connection: string;
  /** The `seq` of the `model-request` event. */
  seq: number;
}

/** One request to a model and its response, exactly. It fills a flex column that has a height. */
export function ExchangeView({ connection, seq, tabs = [], ...frame }: Props): ReactElement {
  const { data: exchange, error } = useExchange(connection, seq);
  const { data: request } = useEvent(connection, exchange?.row.event);
  if (error) return <Hint>{localize(error.message)}</Hint>;
  if (!exchange || request?.kind !== 'model-request') return <Pending>{t`Loading…`}</Pending>;
  const { row, head, body } = exchange;
  return (
    <Tabs
      label={t`Parts of the exchange with the model`}
      {...frame}
      tabs={[
        {
          id: 'Request',
          title: t`Request`,
          content: (
            <>
              <p className="shrink-0 px-3.5 pt-2 text-muted">
                {request.toolStyle === 'prompt'
                  ? t`A model keeps no memory, so each request has all messages so far, and a system prompt that describes the tools.`
                  : t`A model keeps no memory, so each request has all messages so far, and the definition of each tool.`}
              </p>
              <EventView connection={connection} position={row.event} />
            </>
          ),
        },
        {
          id: 'Response',
          title: t`Response`,
          content: <ReplyView exchange={exchange} toolStyle={request.toolStyle} />,
        },
        {
          id: 'Raw',
          title: t`Raw`,
          content: (
            <>
              <RawView text={request} caption={t`sent`} />
              {body.raw !== '' && <RawView text={body} caption={t`received`} />}
            </>
          ),
        },
        {
          id: 'HTTP',
          title: 'HTTP',
          content: (
            <>
              <HttpHead line={`POST ${request.url}`} headers={request.headers} />
              {head && <HttpHead line={`HTTP ${head.status}`} headers={head.headers} />}
            </>
          ),
        },
        ...tabs,
      ]}
    />
  );
}
