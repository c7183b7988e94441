import type { Diagnosis } from '@/lib/diagnosis';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { FlowError, type FailedFlow, type OAuthCause } from './cause';
import { endpointFailed } from './endpoint-failed';
import { metadataElsewhere } from './metadata-elsewhere';
import { metadataMissing } from './metadata-missing';
import { resourceRefused } from './resource-refused';
import { sdkFault } from './sdk-fault';
import { STEP_TITLES, type StepId } from './steps';

const EXCERPT_LENGTH = 400;

/** The first cause that fits is shown. */
const OAUTH_CAUSES: OAuthCause[] = [
  metadataElsewhere,
  endpointFailed,
  resourceRefused,
  sdkFault,
  metadataMissing,
];

/** What to check at each step, when no cause fits. */
const FIXES: Partial<Record<StepId, string>> = {
  resource: msg`Serve it as JSON, with "resource" and "authorization_servers".`,
  server: msg`Serve it as JSON, with "issuer", "authorization_endpoint", "token_endpoint" and "response_types_supported".`,
  registration: msg`Accept a native client whose redirect address is on localhost. Or register a client yourself, and enter its ID here.`,
  callback: msg`Sign in again, and grant access. If you did, look in the authorization server's log.`,
  token: msg`Check that the token endpoint accepts this client, its authentication method, the PKCE verifier and the "resource" parameter.`,
  refresh: msg`The refresh token may have expired or been revoked. Sign in again.`,
  revocation: msg`mcp-inspect deleted its copy of the tokens anyway.`,
};

export function diagnoseOAuth(
  error: unknown,
  flow: Omit<FailedFlow, 'message' | 'refusal'>,
): Diagnosis {
  const message = messageOf(error);
  if (error instanceof InputError)
    return { cause: msg`Authorization could not continue.`, evidence: [], fix: message };

  const { steps, last } = flow;
  const lastStep = steps.at(-1);
  const refusal = (lastStep?.ok === false && lastStep.row === last?.row && last?.body) || '';
  const found = OAUTH_CAUSES.map((cause) => cause({ ...flow, message, refusal })).find(Boolean);
  const step = found?.step ?? lastStep?.id ?? 'resource';
  const evidence = found?.evidence ?? [message, refusal].filter(Boolean).map(shortened);
  const ours = [
    ...(error instanceof FlowError ? [shortened(message)] : []),
    ...steps.filter(({ row }) => row === undefined).map(({ summary }) => summary),
  ];
  const ownEvidence = evidence.filter((line) => ours.includes(line));
  return {
    cause: [msg`Authorization failed at this step: ${STEP_TITLES[step]}.`, found?.cause]
      .filter(Boolean)
      .join(' '),
    evidence,
    ...(ownEvidence.length > 0 && { ownEvidence }),
    fix: found?.fix ?? FIXES[step] ?? msg`Open the step to see the exchange.`,
  };
}

function shortened(text: string): string {
  return excerpt(text.replace(/\s+/g, ' '), EXCERPT_LENGTH);
}
