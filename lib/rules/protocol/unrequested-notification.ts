import { msg } from '@/lib/i18n/text';
import { at, type Json } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { ACKNOWLEDGED, LISTEN, SUBSCRIPTION_ID } from '@/lib/protocol/listen';
import { idOf } from '@/lib/protocol/message';
import { isModern } from '@/lib/protocol/versions';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_SUBSCRIPTIONS = 10_000;

/** The key of the filter by which a client asks for each notification. */
const FILTER_KEYS = new Map([
  ['notifications/tools/list_changed', 'toolsListChanged'],
  ['notifications/prompts/list_changed', 'promptsListChanged'],
  ['notifications/resources/list_changed', 'resourcesListChanged'],
  ['notifications/resources/updated', 'resourceSubscriptions'],
]);

interface Subscription {
  filter: Json | undefined;
  isAcknowledged?: boolean;
}

export const unrequestedNotification: Rule = {
  id: 'unrequested-notification',
  severity: 'error',
  message: msg`A notification does not follow the rules of subscriptions/listen`,
  fix: msg`Send ${ACKNOWLEDGED} first, and then only the types that the request asked for. Put the request's id in the _meta of each notification, as ${SUBSCRIPTION_ID}.`,
  sources: [specification('basic/patterns/subscriptions', '2026-07-28')],
  watch(report, run) {
    const subscriptions = new RecentMap<string, Subscription>(REMEMBERED_SUBSCRIPTIONS);
    return {
      message({ event: { from, http }, message: { id, method, params } }) {
        if (typeof method !== 'string') return;
        // Over HTTP, different clients can use the same id, but each subscription has its own stream.
        const keyOf = (own: Json = null): string => `${http ?? ''} ${idOf({ id: own })}`;
        if (method === LISTEN)
          subscriptions.set(keyOf(id), { filter: at(params, 'notifications') });
        if (from !== 'server' || !isModern(run.version)) return;

        if (
          method === 'notifications/cancelled' &&
          !subscriptions.has(keyOf(at(params, 'requestId')))
        )
          report(msg`The server cancelled a request that is not a subscription.`, {
            fix: msg`To give up on a request, answer it with an error.`,
          });
        const filterKey = FILTER_KEYS.get(method);
        if (!filterKey && method !== ACKNOWLEDGED) return;
        const subscription = subscriptions.get(keyOf(at(params, '_meta', SUBSCRIPTION_ID)));
        if (!subscription) report(msg`${method} does not have the id of any subscription.`);
        else if (!filterKey) subscription.isAcknowledged = true;
        else if (!subscription.isAcknowledged)
          report(msg`${method} came before the acknowledgment.`);
        else if (!at(subscription.filter, filterKey)) report(msg`${method} was not asked for.`);
      },
    };
  },
};
