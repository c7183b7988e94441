import { useState, type ReactElement } from 'react';
import { Description } from '@/components/ui/description';
import { Hint } from '@/components/ui/hint';
import { Paged } from '@/components/ui/paged';
import { TextView } from '@/components/ui/text-view';
import { Visible } from '@/components/ui/visible';
import type { HostTool } from '@/lib/host-chat/request';
import type { HostSetup } from '@/lib/host-chat/state';
import { localize, msg, t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { formatInteger } from '@/lib/text/units';
import { Fold } from './fold';

const TOOLS_PER_PAGE = 200;

const SOURCES: Record<HostTool['source'], string | undefined> = {
  api: undefined,
  prompt: msg`in the prompt`,
  search: msg`found by search`,
};

/** The tools under the names and with the definitions that the model got. */
export function OfferedTools({ setup: { tools, namespaces } }: { setup: HostSetup }): ReactElement {
  const [search, setSearch] = useState('');
  if (tools.length + namespaces.length === 0)
    return <Hint>{t`This request offers no tools.`}</Hint>;
  const matches = (...texts: (string | undefined)[]): boolean =>
    texts.some((text) => text?.toLowerCase().includes(search.trim().toLowerCase()));
  const found = tools.filter((tool) => matches(tool.name, tool.namespace, tool.description));
  const foundNamespaces = namespaces.filter(({ name, description }) => matches(name, description));
  return (
    <div className="px-3.5 py-2 text-xs">
      <input
        type="search"
        aria-label={t`Find an offered tool`}
        placeholder={t`Find by name or description`}
        className="control mb-1.5"
        value={search}
        onChange={({ target }) => {
          setSearch(target.value);
        }}
      />
      {foundNamespaces.map(({ name, description }, index) => (
        <Fold key={`${name} ${index}`} title={<Name name={name} />} detail={t`namespace`}>
          <DescriptionOf text={description} />
        </Fold>
      ))}
      <Paged key={search} items={found} pageSize={TOOLS_PER_PAGE}>
        {({ name, namespace, description, schema, source, tokens }, index) => (
          <Fold
            key={`${name} ${index}`}
            title={<Name name={name} />}
            detail={
              <Visible>
                {[namespace, localize(SOURCES[source])].filter(Boolean).join(' · ')}
              </Visible>
            }
            aside={t`~${formatInteger(tokens)} tokens`}
          >
            <DescriptionOf text={description} />
            {schema === undefined ? (
              <p className="text-muted">{t`The model was given no schema.`}</p>
            ) : (
              <div className="-mx-2.5 flex max-h-96 flex-col">
                <TextView text={stringifyJson(schema, 2)} />
              </div>
            )}
          </Fold>
        )}
      </Paged>
      {found.length + foundNamespaces.length === 0 && (
        <p className="text-muted">
          {t`No offered tool has this text. A host may rename a tool, so try words of its description.`}
        </p>
      )}
    </div>
  );
}

function Name({ name }: { name: string }): ReactElement {
  return (
    <span className="code text-ink">
      <Visible>{name}</Visible>
    </span>
  );
}

function DescriptionOf({ text }: { text: string | undefined }): ReactElement {
  if (text) return <Description text={text} />;
  return <p className="text-muted">{t`The model was given no description.`}</p>;
}
