import { msg } from '@/lib/i18n/text';
import { isInternal } from '../http/addresses';
import { wasFound, type OAuthCause } from './cause';

/** A server behind a proxy advertises its metadata at its internal address. */
export const metadataElsewhere: OAuthCause = (flow) => {
  const [requested, named] = [new URL(flow.serverUrl), flow.challenge.resourceMetadataUrl];
  if (!named || named.origin === requested.origin) return undefined;
  if (wasFound(flow, 'resource') || wasFound(flow, 'server')) return undefined;
  if (!isInternal(named) && named.hostname !== requested.hostname) return undefined;
  return {
    step: 'resource',
    cause: msg`You connected to ${requested.origin}, but the server says that its metadata is at ${named.origin}.`,
    evidence: flow.steps.map(({ summary }) => summary),
    fix: msg`Tell the server its public address, ${requested.origin + requested.pathname}. That is resource_server_url in Python's AuthSettings, and the source of resourceMetadataUrl in TypeScript.`,
  };
};
