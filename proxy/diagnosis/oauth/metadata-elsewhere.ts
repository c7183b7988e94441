import { isInternal } from '../http/addresses';
import { wasFound, type OAuthCause } from './cause';
import { STEPS } from './steps';

/** A server behind a proxy advertises its metadata at its internal address. */
export const metadataElsewhere: OAuthCause = (flow) => {
  const [dialled, named] = [new URL(flow.serverUrl), flow.challenge.resourceMetadataUrl];
  if (!named || named.origin === dialled.origin) return undefined;
  if (wasFound(flow, STEPS.resource) || wasFound(flow, STEPS.server)) return undefined;
  if (!isInternal(named) && named.hostname !== dialled.hostname) return undefined;
  return {
    step: STEPS.resource,
    cause: `You connected to ${dialled.origin}, but the server says that its metadata is at ${named.origin}.`,
    evidence: flow.steps.map(({ summary }) => summary),
    fix: `Tell the server its public address, ${dialled.origin}${dialled.pathname}. That is resource_server_url in Python's AuthSettings, and the source of resourceMetadataUrl in TypeScript.`,
  };
};
