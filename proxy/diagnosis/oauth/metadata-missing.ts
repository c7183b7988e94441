import { msg } from '@/lib/i18n/text';
import { RESTORE_CHALLENGE } from '@/proxy/http/challenge';
import { wasFound, type OAuthCause } from './cause';

/** Without metadata the SDK guesses the endpoints, so the flow fails at a later step. */
export const metadataMissing: OAuthCause = (flow) => {
  const { steps, challenge } = flow;
  const isGuess = ['registration', 'token'].includes(steps.at(-1)?.id ?? '');
  if (!isGuess || wasFound(flow, 'server')) return undefined;
  const evidence = steps.map(({ summary }) => summary);
  if (wasFound(flow, 'resource')) {
    return {
      step: 'server',
      evidence,
      fix: msg`Serve /.well-known/oauth-authorization-server, or OpenID Connect's configuration, at the issuer.`,
    };
  }
  if (challenge.renamedTo) {
    return {
      step: 'resource',
      cause: msg`A gateway has renamed the server's WWW-Authenticate header to ${challenge.renamedTo}, where clients do not look.`,
      evidence,
      fix: RESTORE_CHALLENGE,
    };
  }
  return {
    step: 'resource',
    evidence,
    fix: challenge.resourceMetadataUrl
      ? msg`Serve the metadata at the address that WWW-Authenticate names, which is usually under /.well-known/oauth-protected-resource. A proxy in front of the server must pass on that path too, and not only the MCP path.`
      : msg`Serve /.well-known/oauth-protected-resource, or name its address as resource_metadata in WWW-Authenticate. If the server takes a fixed token, send it as a header instead.`,
  };
};
