export const LISTEN = 'subscriptions/listen';
export const ACKNOWLEDGED = 'notifications/subscriptions/acknowledged';
/** The key of `_meta` under which a notification names the `subscriptions/listen` that it is for. */
export const SUBSCRIPTION_ID = 'io.modelcontextprotocol/subscriptionId';

/** The capabilities that have a `list_changed` notification. */
export const CHANGING_CAPABILITIES = ['tools', 'prompts', 'resources'];
