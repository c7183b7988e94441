import { msg } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import type { HttpCause } from '../cause';

/** An HTTP+SSE stream names an address for messages on another origin, which clients must refuse. */
export const foreignEndpoint: HttpCause = ({ method, url, endpoint }) => {
  if (method !== 'GET' || endpoint === undefined) return undefined;
  const [requested, named] = [new URL(url), URL.parse(endpoint, url)];
  if (named?.origin === requested.origin) return undefined;
  const origin = named?.host ? named.origin : excerpt(endpoint, 80);
  return {
    cause: msg`The event stream gave no usable address for messages: you connected to ${requested.origin}, but it names ${origin}.`,
    fix: msg`Clients post only to the origin that they connected to. Put only a path in the "endpoint" event, with no scheme, host or port.`,
  };
};
