import { msg } from '@/lib/i18n/text';
import type { OAuthCause } from './cause';

/** `invalid_target` is the error in RFC 8707. The AADSTS codes are from Microsoft Entra ID. */
const REFUSES_RESOURCE =
  /invalid_target|AADSTS(?:901002|9010010)\b|\bresource\W{0,3}(?:request )?(?:parameter|indicator)|parameter\W{1,4}resource\b/i;

/** The identity provider does not take the `resource` parameter, which MCP clients must send. */
export const resourceRefused: OAuthCause = ({ message, refusal, omitsResource }) => {
  if (!REFUSES_RESOURCE.test(`${message}\n${refusal}`)) return undefined;
  if (omitsResource || /missing|required/i.test(message)) {
    return {
      cause: msg`The identity provider wants the "resource" parameter, which was not sent.`,
      fix: omitsResource
        ? msg`Sign in without --omit-resource, or clear "Leave out the resource parameter" in the Authorization panel.`
        : msg`Serve protected-resource metadata, from which clients take that parameter.`,
    };
  }
  return {
    cause: msg`The identity provider refuses the "resource" parameter.`,
    fix: msg`To sign in without it, add --omit-resource, or tick "Leave out the resource parameter" in the Authorization panel. Hosts must send that parameter, so for them the provider has to accept this server's URL as a resource, or an authorization server that does must be placed in front of it.`,
  };
};
