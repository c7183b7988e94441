import { expect } from 'vitest';
import { HostChats } from '@/lib/host-chat/host-chats';
import { messagesIn } from '@/lib/protocol/message';
import { ModelRecord } from '@/lib/timeline/model-record';
import { ServerRecord } from '@/lib/timeline/server-record';
import { Timeline } from '@/lib/timeline/timeline';
import { englishLeftIn, inChinese } from './chinese';
import { recorded } from './recorded';

/** Joins the traces of a `hostSession` in memory. It fails if a finding leaves English in Chinese. */
export function joinSession({ model }, servers, named = []) {
  const trace = { ...recorded(model.events), path: '' };
  const record = new ModelRecord(trace, new HostChats(trace.history.modelRows, trace.event));
  while (record.readNext());
  const records = servers.map(({ events }) => {
    const server = new ServerRecord({ ...recorded(), path: '' });
    for (const event of events) {
      server.trace.add(event);
      server.add(event, event.kind === 'frame' ? messagesIn(event.raw) : []);
    }
    return server;
  });
  const joined = new Timeline(record).join(
    records,
    new Set(named.map((server) => records[servers.indexOf(server)])),
  );
  for (const { rule, detail, fix = rule.fix } of joined.changes)
    for (const text of [rule.message, detail, fix]) {
      expect(inChinese(text)).not.toBe(text);
      expect(englishLeftIn(text)).toBeUndefined();
    }
  const describeCall = (asked) => {
    const call = joined.calls.get(asked);
    if (!call) return 'own tool';
    if (typeof call.link !== 'object') return call.link ?? 'not sent';
    const { basis, sent } = call.link;
    return `${sent.server.name} ${sent.server.calls.indexOf(sent)} by ${basis}`;
  };
  return {
    servers: [...joined.servers].map(({ name }) => name),
    links: [...record.turns.values()].flatMap(({ calls }) => calls.map(describeCall)),
    found: joined.changes.map(({ rule, detail }) => `${rule.id}: ${detail}`),
  };
}
