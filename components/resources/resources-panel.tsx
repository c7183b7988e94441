import { useMemo, type ReactElement } from 'react';
import { CallView } from '@/components/call/call-view';
import { completionsFor } from '@/components/call/completions';
import { ItemBrowser } from '@/components/call/item-browser';
import { readRequest, readResource } from '@/components/state/calls';
import { useItems } from '@/components/state/trace-queries';
import { Badge } from '@/components/ui/badge';
import { rich } from '@/components/ui/rich';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import { expandTemplate, templateSchema } from '@/lib/protocol/argument-schemas';
import { readItems, subjectOf, type Item } from '@/lib/protocol/items';
import { OtherSubscriptions, SubscribeButton } from './subscription';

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
      label={t`Resources`}
      kinds={['resources', 'templates']}
      items={items}
      badge={(item) =>
        connection.subscriptions.some(
          ({ uri, subject }) => uri === item.address || subject === subjectOf(item),
        ) ? (
          <Badge tone="good">{t`live`}</Badge>
        ) : (
          item.kind === 'templates' && <Badge>{t`template`}</Badge>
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
            options={() => (
              <SubscribeButton
                connection={connection}
                subject={subjectOf(item)}
                uri={item.address}
              />
            )}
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
  const subject = subjectOf(template);
  const lacksVariable = (variables: Json): boolean =>
    (arrayAt(schema, 'required') ?? []).some(
      (name) => (at(variables, stringAt(name) ?? '') ?? '') === '',
    );
  return (
    <CallView
      connection={connection}
      item={template}
      schema={schema}
      request={(variables) => readRequest(expandTemplate(address, variables))}
      complete={(variables) =>
        completionsFor(connection, { type: 'ref/resource', uri: address }, variables)
      }
      options={(variables) => (
        <SubscribeButton
          connection={connection}
          subject={subject}
          uri={expandTemplate(address, variables)}
          isIncomplete={lacksVariable(variables)}
        />
      )}
      preview={(variables) => (
        <>
          <p className="px-4.5 pb-2 wrap-anywhere text-muted">
            {rich`Reads ${(
              <code className="code text-ink">
                <Visible>{expandTemplate(address, variables)}</Visible>
              </code>
            )}`}
          </p>
          <OtherSubscriptions
            connection={connection}
            subject={subject}
            uri={expandTemplate(address, variables)}
          />
        </>
      )}
    />
  );
}
