import { once } from 'node:events';
import { InMemoryTaskStore } from '@modelcontextprotocol/sdk/experimental/tasks/index.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  SubscribeRequestSchema,
  UnsubscribeRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { QUESTIONS, text } from './questions';

const server = new McpServer(
  { name: 'interactive', version: '1' },
  {
    capabilities: {
      logging: {},
      resources: { subscribe: true },
      tasks: { cancel: {}, requests: { tools: { call: {} } } },
    },
    taskStore: new InMemoryTaskStore(),
  },
);

for (const [name, question] of Object.entries(QUESTIONS)) {
  server.registerTool(
    name,
    { inputSchema: { url: z.string().optional() } },
    async ({ url }, { sendRequest }) => text(await sendRequest(question(url), z.looseObject({}))),
  );
}
server.registerTool('halfway', {}, async ({ sendNotification, signal, _meta }) => {
  await sendNotification({
    method: 'notifications/progress',
    params: { progressToken: _meta.progressToken, progress: 1, total: 2, message: 'Half done' },
  });
  await once(signal, 'abort');
  return text('too late');
});
server.registerTool('log', {}, async () => {
  for (const level of ['debug', 'error'] as const)
    await server.sendLoggingMessage({ level, logger: 'db', data: `at ${level}` });
  return text('logged');
});
server.registerTool('meta', {}, ({ _meta }) => text(_meta));
server.registerTool(
  'grow',
  {},
  () => (server.registerTool('grown', {}, () => text('new')), text('grew')),
);

let count = 0;
let subscribed = false;
server.server.setRequestHandler(SubscribeRequestSchema, () => ((subscribed = true), {}));
server.server.setRequestHandler(UnsubscribeRequestSchema, () => ((subscribed = false), {}));
server.registerResource('counter', 'test://counter', {}, ({ href }) => ({
  contents: [{ uri: href, text: `count ${count}` }],
}));
server.registerTool('bump', {}, async () => {
  count++;
  if (subscribed) await server.server.sendResourceUpdated({ uri: 'test://counter' });
  return text('bumped');
});

server.experimental.tasks.registerToolTask(
  'task',
  { inputSchema: { endless: z.boolean().optional() }, execution: { taskSupport: 'required' } },
  {
    async createTask({ endless }, { taskStore }) {
      const task = await taskStore.createTask({ pollInterval: 100 });
      await taskStore.updateTaskStatus(task.taskId, 'working', 'Crunching');
      const finish = async () =>
        taskStore.storeTaskResult(
          task.taskId,
          'completed',
          text(await server.server.request(QUESTIONS.ask_form(), z.looseObject({}))),
        );
      if (!endless) void finish();
      return { task };
    },
    getTask: (_, { taskId, taskStore }) => taskStore.getTask(taskId),
    getTaskResult: (_, { taskId, taskStore }) => taskStore.getTaskResult(taskId),
  },
);

await server.connect(new StdioServerTransport());
