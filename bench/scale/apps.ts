import { cannedServer } from '@/tests/support/canned';
import { serverWithView } from '@/tests/support/views';
import type { Load } from './load';
import { openPageEnd } from './page';

export const APP_LOADS: Load[] = [
  {
    title: "An app's view",
    unit: 'calls with a message each',
    usual: 1000,
    async run(count, defer) {
      const answers = { ...serverWithView('<!doctype html>'), 'tools/call': { content: [] } };
      const server = ['--', process.execPath, ...cannedServer(answers, defer)];
      const { cli, connection, ask } = await openPageEnd(server, defer);
      const { outcome } = await ask('openView', { connection, tool: 'show' });
      if ('cause' in outcome) throw new Error(outcome.cause);
      const view = { connection, view: outcome.id };
      const record = (isFromView: boolean, message: object): Promise<unknown> => {
        const raw = JSON.stringify({ jsonrpc: '2.0', ...message });
        return ask('recordViewMessage', { ...view, isFromView, raw });
      };
      for (let id = 0; id < count; id++) {
        const params = { name: 'helper', arguments: { text: `text ${id}` } };
        void record(true, { method: 'ui/notifications/size-changed', params: { height: id } });
        void record(true, { id, method: 'tools/call', params });
        const answer = await ask('forwardViewRequest', { ...view, id: String(id) });
        if (!answer.startsWith('{"result"')) throw new Error(answer);
        await record(false, { id, ...(JSON.parse(answer) as object) });
      }
      await cli.stop();
      return { cli };
    },
  },
];
