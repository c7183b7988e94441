import { useMemo, type ReactElement } from 'react';
import { CallView } from '@/components/call/call-view';
import { completionsFor } from '@/components/call/completions';
import { ItemBrowser } from '@/components/call/item-browser';
import { readRequest, readResource } from '@/components/state/calls';
import { dispatch } from '@/components/state/notices';
import { useItems } from '@/components/state/trace-queries';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { expandTemplate, templateSchema } from '@/lib/protocol/argument-schemas';
import { readItems, type Item } from '@/lib/protocol/items';

export function ResourcesPanel({ connection }: { connection: ConnectionState }): ReactElement {
  const resources = useItems(connection, 'resources');
  const templates = useItems(connection, 'templates');
  const items = useMemo(
    () => resources && templates && [...resources, ...templates],
    [resources, templates],
  );
  return (
    <ItemBrowser
      connection={connection}
      label="Resources"
      kinds={['resources', 'templates']}
      items={items}
      badge={({ kind, address }) =>
        kind === 'templates' ? (
          <Badge>template</Badge>
        ) : (
          connection.subscriptions.includes(address) && <Badge tone="good">live</Badge>
        )
      }
      onClick={({ kind, key, address }) => {
        if (kind === 'resources' && connection.status === 'Connected')
          readResource(connection.id, key, address);
      }}
      // A result may link to a resource that is in no list.
      unlisted={(uri) => readItems('resources', [{ resources: [{ uri }] }])[0]}
    >
      {(item) =>
        item.kind === 'templates' ? (
          <TemplateView connection={connection} template={item} />
        ) : (
          <CallView
            connection={connection}
            item={item}
            request={() => readRequest(item.address)}
            options={() => <Subscription connection={connection} uri={item.address} />}
          />
        )
      }
    </ItemBrowser>
  );
}

function TemplateView({
  connection,
  template,
}: {
  connection: ConnectionState;
  template: Item;
}): ReactElement {
  const { address } = template;
  const schema = useMemo(() => templateSchema(address), [address]);
  return (
    <CallView
      connection={connection}
      item={template}
      schema={schema}
      request={(variables) => readRequest(expandTemplate(address, variables))}
      complete={(variables) =>
        completionsFor(connection, { type: 'ref/resource', uri: address }, variables)
      }
      preview={(variables) => (
        <p className="px-4.5 pb-2 wrap-anywhere text-muted">
          Reads{' '}
          <code className="code text-ink">
            <Visible>{expandTemplate(address, variables)}</Visible>
          </code>
        </p>
      )}
    />
  );
}

function Subscription({
  connection: { id, status, handshake, subscriptions },
  uri,
}: {
  connection: ConnectionState;
  uri: string;
}): ReactElement | null {
  const isSubscribed = subscriptions.includes(uri);
  if (!handshake?.offers.subscriptions && !isSubscribed) return null;
  return (
    <Button
      title="While subscribed, it is read again whenever the server says that it has changed."
      disabled={status !== 'Connected' && !isSubscribed}
      onClick={() => {
        dispatch('subscribe', { connection: id, uri, subscribed: !isSubscribed });
      }}
    >
      {isSubscribed ? 'Unsubscribe' : 'Subscribe'}
    </Button>
  );
}
