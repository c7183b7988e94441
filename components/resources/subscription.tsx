import type { ReactElement } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { rich } from '@/components/ui/rich';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';

interface Props {
  connection: ConnectionState;
  /** The resource or template whose Result shows the updates. */
  subject: string;
  uri: string;
}

export function SubscribeButton({
  connection,
  subject,
  uri,
  isIncomplete = false,
}: Props & { isIncomplete?: boolean }): ReactElement | null {
  const { id, status, handshake, subscriptions } = connection;
  const isSubscribed = subscriptions.some((subscription) => subscription.uri === uri);
  if (isReadOnly(connection) || (!handshake?.offers.subscriptions && !isSubscribed)) return null;
  return (
    <Button
      title={
        isIncomplete
          ? t`Fill in the template’s variables first.`
          : t`While subscribed, it is read again whenever the server says that it has changed.`
      }
      disabled={(status !== 'Connected' || isIncomplete) && !isSubscribed}
      onClick={() => {
        dispatch('subscribe', { connection: id, uri, subject, subscribed: !isSubscribed });
      }}
    >
      {isSubscribed ? t`Unsubscribe` : t`Subscribe`}
    </Button>
  );
}

/** A template's subscriptions to other URIs than the one that its form now gives. */
export function OtherSubscriptions({ connection, subject, uri }: Props): ReactElement[] {
  return connection.subscriptions
    .filter((other) => other.subject === subject && other.uri !== uri)
    .map((other) => (
      <p key={other.uri} className="px-4.5 pb-2 wrap-anywhere text-muted">
        {rich`Subscribed to ${(<code className="code text-ink">{other.uri}</code>)}`}{' '}
        <Button
          look="link"
          aria-label={t`Unsubscribe from ${other.uri}`}
          onClick={() => {
            dispatch('subscribe', { connection: connection.id, uri: other.uri, subscribed: false });
          }}
        >
          {t`Unsubscribe`}
        </Button>
      </p>
    ));
}
