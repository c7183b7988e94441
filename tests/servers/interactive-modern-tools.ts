import { once } from 'node:events';
import { inputRequired, McpServer } from '@modelcontextprotocol/server';
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import * as z from 'zod';
import { QUESTIONS, text } from './questions';

/** A factory of servers that share their state. Over HTTP, change notices go through `notifier`. */
export function interactiveModern(
  notifier?: () => { toolsChanged(): void; resourceUpdated(uri: string): void },
) {
  const store = new InMemoryTaskStore();
  let count = 0;
  let hasGrown = false;

  return () => {
    const tasks = new TasksExtension(store, { defaultPollIntervalMs: 100 });
    const server = new McpServer(
      { name: 'interactive', version: '2' },
      { capabilities: { logging: {}, resources: { subscribe: true } }, extensions: [tasks] },
    );

    for (const [name, question] of Object.entries(QUESTIONS)) {
      server.registerTool(
        name,
        { inputSchema: z.object({ url: z.string().optional() }) },
        ({ url }, { mcpReq }) =>
          mcpReq.inputResponses
            ? text(mcpReq.inputResponses.it)
            : inputRequired({ inputRequests: { it: question(url) } }),
      );
    }
    server.registerTool('halfway', {}, async ({ mcpReq }) => {
      await mcpReq.notify({
        method: 'notifications/progress',
        params: {
          progressToken: mcpReq._meta.progressToken,
          progress: 1,
          total: 2,
          message: 'Half done',
        },
      });
      await once(mcpReq.signal, 'abort');
      return text('too late');
    });
    server.registerTool('log', {}, async ({ mcpReq }) => {
      for (const level of ['debug', 'error'] as const) await mcpReq.log(level, `at ${level}`, 'db');
      return text('logged');
    });
    server.registerTool('meta', {}, ({ mcpReq }) => text(mcpReq._meta));
    const grow = () => server.registerTool('grown', {}, () => text('new'));
    if (hasGrown) grow();
    server.registerTool('grow', {}, () => {
      hasGrown = true;
      if (notifier) notifier().toolsChanged();
      else grow();
      return text('grew');
    });

    server.registerResource('counter', 'test://counter', {}, ({ href }) => ({
      contents: [{ uri: href, text: `count ${count}` }],
    }));
    server.registerTool('bump', {}, async () => {
      count++;
      if (notifier) notifier().resourceUpdated('test://counter');
      else await server.server.sendResourceUpdated({ uri: 'test://counter' });
      return text('bumped');
    });

    server.registerTool(
      'task',
      { inputSchema: z.object({ endless: z.boolean().optional() }) },
      async ({ endless }, context) => {
        const created = await tasks.create(context);
        const task = store.handle(created.taskId);
        await task.status('Crunching');
        if (!endless)
          void task
            .requireInput({ it: QUESTIONS.ask_form() })
            .then(({ it }) => task.complete(text(it)));
        return created;
      },
    );
    return server;
  };
}
