import { msg } from '@/lib/i18n/text';
import type { OAuthCause } from './cause';
import type { StepId } from './steps';

/** Errors from the SDK's validation, recognized by their messages. */
const KNOWN_FAULTS: { pattern: RegExp; step?: StepId; fix: string }[] = [
  {
    pattern: /Protected resource .* does not match/,
    step: 'resource',
    fix: msg`Set "resource" in the metadata to the URL at which clients reach this MCP server.`,
  },
  {
    pattern: /issuer/i,
    fix: msg`The issuer must be identical in "authorization_servers", in the metadata's "issuer", and in the callback's "iss", which must be sent if the metadata promises it.`,
  },
  {
    pattern: /dynamic client registration$/,
    step: 'registration',
    fix: msg`Add a "registration_endpoint", or support client ID metadata documents. Or register a client yourself, and enter its ID here.`,
  },
  {
    pattern: /code challenge method|response type/,
    step: 'server',
    fix: msg`Support the response type "code", and list S256 in "code_challenge_methods_supported".`,
  },
  {
    pattern: /not an http\(s\) one|javascript:/,
    step: 'authorization',
    fix: msg`Make "authorization_endpoint" an https address.`,
  },
  {
    pattern: /non-https|insecure/i,
    step: 'token',
    fix: msg`Serve the token endpoint over https. Plain http is allowed on loopback only.`,
  },
  {
    pattern: /clientMetadataUrl/,
    step: 'registration',
    fix: msg`The address of a client ID metadata document must be https, and have a path.`,
  },
];

export const sdkFault: OAuthCause = ({ message }) => {
  const known = KNOWN_FAULTS.find(({ pattern }) => pattern.test(message));
  return known && { step: known.step, fix: known.fix };
};
