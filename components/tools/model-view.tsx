import { useMemo, type ReactElement } from 'react';
import { HostSelect, useImitatedHost } from '@/components/model/host-select';
import { useServerInfo } from '@/components/state/server-info';
import { Checkbox } from '@/components/ui/checkbox';
import { JsonTree } from '@/components/ui/json-tree';
import { rich } from '@/components/ui/rich';
import { TextView } from '@/components/ui/text-view';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { nameInHost } from '@/lib/chat/host-offer';
import { offerAs } from '@/lib/host-profiles/offer';
import { localize, t } from '@/lib/i18n/text';
import { at, stringAt, type Json } from '@/lib/json/value';
import type { ModelTool } from '@/lib/model/api';
import { toolsPrompt } from '@/lib/model/prompt-style';
import {
  chatCompletionsTool,
  messagesTool,
  responsesTools,
  TOOL_FORMS,
} from '@/lib/model/tool-forms';
import type { Item } from '@/lib/protocol/items';
import { quoted } from '@/lib/text/plain';
import { PROMPT_STYLE, useModelViewSettings, type ShownForm } from './model-view-settings';
import { TokenCount } from './tool-tokens';

const MAX_LOST_SHOWN = 5;

interface Props {
  connection: ConnectionState;
  tool: Item;
  tools: Item[];
}

export function ModelView({ connection, tool, tools }: Props): ReactElement {
  const { api, isWholeList } = useModelViewSettings();
  const host = useImitatedHost();
  const instructions = useServerInfo(connection)?.instructions;
  const server = host ? nameInHost(host, connection.spec, connection.handshake?.serverName) : '';
  const { value, losses } = useMemo(() => {
    if (!host) return { value: asListed(api, isWholeList ? tools : tool), losses: [] };
    const definitions = tools.map(({ definition }) => definition);
    const offer = offerAs(host, [{ name: server, instructions, tools: definitions }]);
    const isShown = ({ name }: { name: string }): boolean => isWholeList || name === tool.address;
    const declared = offer.tools.filter(isShown).map((shown) => shown.declared);
    return {
      value: asDeclared(api, declared, isWholeList),
      losses: offer.lost.filter(isShown).map(({ why }) => why),
    };
  }, [api, host, server, instructions, isWholeList, tool, tools]);
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 px-3.5 pt-2">
        <HostSelect />
        {!host?.onlyApi && <FormSelect />}
        <Checkbox
          checked={isWholeList}
          onChange={(checked) => {
            useModelViewSettings.setState({ isWholeList: checked });
          }}
        >
          {t`Whole list`}
        </Checkbox>
        {value !== undefined && (
          <span className="ml-auto text-muted">
            {rich`${(<TokenCount value={value} />)} (an estimate)`}
          </span>
        )}
      </div>
      {host && (
        <div className="max-h-[40%] shrink-0 space-y-1 overflow-auto px-3.5 pt-1.5 text-xs wrap-anywhere">
          {losses.slice(0, MAX_LOST_SHOWN).map((why) => (
            <p key={why} className="text-warn">
              <Visible>{localize(why)}</Visible>
            </p>
          ))}
          {losses.length > MAX_LOST_SHOWN && (
            <p className="text-warn">{t`${losses.length} tools are lost in all. Problems lists them.`}</p>
          )}
          {value === undefined && losses.length === 0 && (
            <p>{t`${host.name} keeps from its model a tool that is meant only for an app's view.`}</p>
          )}
          <p className="text-muted">
            {t`The server is taken to be ${quoted(server)} in the host's config. ${host.leavesOut}`}
          </p>
        </div>
      )}
      {typeof value === 'string' ? (
        <TextView text={value} />
      ) : (
        value !== undefined && (
          <JsonTree
            key={`${api} ${isWholeList} ${host?.id ?? ''}`}
            label={t`What the model receives`}
            value={value}
          />
        )
      )}
    </>
  );
}

function FormSelect(): ReactElement {
  const { api } = useModelViewSettings();
  return (
    <select
      aria-label={t`API`}
      className="control min-h-6 w-32 px-1.5 py-0 text-xs"
      value={api}
      onChange={({ target }) => {
        useModelViewSettings.setState({ api: target.value as ShownForm });
      }}
    >
      {Object.keys(TOOL_FORMS).map((name) => (
        <option key={name}>{name}</option>
      ))}
      <option value={PROMPT_STYLE}>{t`Prompt style`}</option>
    </select>
  );
}

function asListed(form: ShownForm, shown: Item | Item[]): Json {
  if (form === PROMPT_STYLE)
    return toolsPrompt(
      [shown].flat().map(({ definition }) => ({
        name: stringAt(definition, 'name') ?? '',
        description: stringAt(definition, 'description'),
        schema: at(definition, 'inputSchema'),
      })),
    );
  const declare = ({ definition }: Item): Json => TOOL_FORMS[form](definition);
  return Array.isArray(shown) ? shown.map(declare) : declare(shown);
}

/** Undefined if the host gives the model none of the tools. */
function asDeclared(form: ShownForm, tools: ModelTool[], isWholeList: boolean): Json | undefined {
  if (tools.length === 0) return undefined;
  const hasNamespace = tools.some(({ namespace }) => namespace);
  if (form === PROMPT_STYLE && !hasNamespace) return toolsPrompt(tools);
  const written = hasNamespace
    ? responsesTools(tools)
    : tools.map(form === 'Anthropic' ? messagesTool : chatCompletionsTool);
  return isWholeList ? written : written[0];
}
