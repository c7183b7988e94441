import { expect } from 'vitest';
import { Breakpoints } from '@/proxy/intercept/breakpoints';
import { TapListener } from '@/proxy/intercept/tap-listener';
import type { Defer } from './paths';

export const hold = (filter: string, side = 'request') => ({
  filter,
  side,
  action: { type: 'hold' },
});
export const answer = (filter: string, body: object, side = 'request') => ({
  filter,
  side,
  action: { type: 'answer', body: JSON.stringify(body) },
});
export const resultWith = (text: string) => ({ result: { content: [{ type: 'text', text }] } });

/** An inspector's side of intercepting, without its pages. The first rule that matches applies. */
export async function listenForTaps(home: string, defer: Defer, ...rules) {
  const breakpoints = new Breakpoints();
  const listener = new TapListener(breakpoints, () => undefined);
  for (const rule of rules.toReversed()) breakpoints.save(rule);
  await listener.listen(home);
  defer(() => listener.close());
  const held = async (count = 1, timeout?: number) => {
    await expect.poll(() => breakpoints.state.held, { interval: 5, timeout }).toHaveLength(count);
    return breakpoints.state.held;
  };
  return {
    breakpoints,
    listener,
    held,
    /** Waits for one held message, and decides about it. */
    async settle(action: string, body?: object | string) {
      const [{ id }] = await held();
      const text = typeof body === 'object' ? JSON.stringify(body) : body;
      breakpoints.settle(id, { action, ...(text && { body: text }) });
    },
  };
}
