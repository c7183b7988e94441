import { msg } from '@/lib/i18n/text';
import type { Cause } from './refusal';

const FILTERED =
  /"content_filter"|content_policy_violation|data_?inspection_?failed|Content Exists Risk|considered high risk|requires moderation|敏感内容/i;
const SERVER_ERROR = /"(?:overloaded_error|api_error|server_error|timeout_error)"/;
/** These statuses say that the server will never take the request. */
const LASTING_STATUSES = [501, 505];

export const contentFilter: Cause = ({ said, provider, reader }) => {
  if (reader?.reply.finish !== 'filtered' && !FILTERED.test(said)) return undefined;
  return {
    cause: msg`The content filter of ${provider} stopped the request or the reply.`,
    fix: msg`Reword the message, or choose another model. The filter also reads the tools' descriptions and results.`,
  };
};

export const malformedCall: Cause = ({ provider, reader }) => {
  if (!reader?.reply.providerFinish?.includes('MALFORMED_FUNCTION_CALL')) return undefined;
  return {
    cause: msg`The model wrote a call that ${provider} could not read, and did not pass on.`,
    fix: msg`Try again. If it happens often, simplify the input schemas, or use --tool-style prompt to see what the model writes.`,
  };
};

export const serverError: Cause = ({ status, said, provider, response, reader }) => {
  const hadAccepted = response !== undefined && response.status < 300;
  const hasFailed = hadAccepted
    ? status >= 500 || SERVER_ERROR.test(said) || (!said && reader?.reply.finish === 'error')
    : status >= 500 || status === 408;
  if (!hasFailed) return undefined;
  return {
    cause: hadAccepted
      ? msg`${provider} failed on its own side, after it had accepted the request.`
      : msg`${provider} failed on its own side (HTTP ${status}).`,
    fix: msg`Try again later. If it goes on, look at the provider's status page, or in the server's log.`,
    mayPass: !LASTING_STATUSES.includes(status),
  };
};

export const brokenStream: Cause = ({ status, said, provider, reader }) => {
  if (status >= 300 || said || !reader || !/^(?:data|event|id|retry)?:/.test(reader.start))
    return undefined;
  if (!reader.isDone && !reader.reply.finish) {
    return {
      cause: msg`The stream from ${provider} ended before the reply was complete.`,
      fix: msg`Try again. If it goes on, look for a time limit in a gateway or proxy on the way.`,
      mayPass: true,
    };
  }
  if (reader.unreadable === undefined) return undefined;
  return {
    cause: msg`${provider} sent an event that is not JSON, so a part of the reply may be missing.`,
    fix: msg`Try again. If it goes on, the server or a gateway on the way damages the stream.`,
  };
};
