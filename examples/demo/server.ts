import { setTimeout as delay } from 'node:timers/promises';
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { completable } from '@modelcontextprotocol/sdk/server/completable.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { CATALOG, findOrder, newOrder, order, orders, placeOrder } from './orders';
import { addStockApp } from './stock-app';
import { stockChart } from './stock-chart';

const server = new McpServer(
  { name: 'orders', title: 'Tea shop orders (demo)', version: '1.0.0' },
  { instructions: 'A make-believe tea shop. Its orders live in memory, so try anything.' },
);

const text = (content: string): CallToolResult => ({ content: [{ type: 'text', text: content }] });
const orderIds = (typed = ''): string[] =>
  orders.map(({ id }) => String(id)).filter((id) => id.startsWith(typed));

server.registerTool(
  'echo',
  {
    description: 'Send a message, and get it back.',
    inputSchema: { message: z.string() },
    annotations: { readOnlyHint: true },
  },
  ({ message }) => text(message),
);

server.registerTool(
  'create_order',
  {
    description: 'Place an order for a customer. Returns the order and its total.',
    inputSchema: newOrder,
    outputSchema: order,
  },
  (details) => {
    const placed = placeOrder(details);
    console.error(`order ${placed.id} stored`);
    return { ...text(JSON.stringify(placed)), structuredContent: placed };
  },
);

server.registerTool(
  'cancel_order',
  {
    description: 'Cancel an order that has not shipped.',
    inputSchema: {
      id: z
        .number()
        .int()
        .meta({ examples: [1001] }),
    },
    annotations: { destructiveHint: true, idempotentHint: true },
  },
  ({ id }) => {
    findOrder(id).status = 'cancelled';
    return text(`Order ${id} is cancelled.`);
  },
);

server.registerTool(
  'find_orders',
  {
    description: 'Search orders by customer.',
    inputSchema: { customer: z.string().optional().describe('Any part of the name') },
    annotations: { readOnlyHint: true },
  },
  ({ customer = '' }) => ({
    content: orders
      .filter((candidate) => candidate.customer.includes(customer))
      .map(({ id }) => ({
        type: 'resource_link',
        name: `Order ${id}`,
        uri: `orders://order/${id}`,
      })),
  }),
);

server.registerTool(
  'choose_lunch',
  {
    description: '根据饥饿程度推荐午餐',
    inputSchema: { hunger: z.enum(['有点饿', '很饿', '饿极了']).describe('饥饿程度') },
  },
  ({ hunger }) => text({ 有点饿: '小笼包', 很饿: '牛肉面', 饿极了: '火锅' }[hunger]),
);

server.registerTool(
  'stock_report',
  { description: 'Chart of stock levels, as an image.', annotations: { readOnlyHint: true } },
  () => ({
    content: [
      {
        type: 'image',
        mimeType: 'image/svg+xml',
        data: Buffer.from(stockChart()).toString('base64'),
      },
    ],
  }),
);

server.registerTool(
  'import_catalog',
  {
    description: 'A long import that reports progress, and can be cancelled.',
    inputSchema: { rows: z.int().min(1).max(1000).default(20) },
  },
  async ({ rows }, { signal, sendNotification, _meta }) => {
    for (let progress = 1; progress <= rows; progress++) {
      await delay(200, undefined, { signal });
      if (_meta?.progressToken === undefined) continue;
      await sendNotification({
        method: 'notifications/progress',
        params: { progressToken: _meta.progressToken, progress, total: rows },
      });
    }
    return text(`Imported ${rows} rows.`);
  },
);

server.registerResource(
  'catalog',
  'orders://catalog',
  { description: 'Everything for sale.', mimeType: 'application/json' },
  (uri) => ({
    contents: [{ uri: uri.href, mimeType: 'application/json', text: JSON.stringify(CATALOG) }],
  }),
);

server.registerResource(
  'returns',
  'orders://policy/returns',
  { description: 'The returns policy.', mimeType: 'text/markdown' },
  (uri) => ({
    contents: [
      {
        uri: uri.href,
        mimeType: 'text/markdown',
        text: '# Returns\n\n- Unopened tea: **30 days**\n- Teaware: **90 days**\n',
      },
    ],
  }),
);

server.registerResource(
  'order',
  new ResourceTemplate('orders://order/{id}', { list: undefined, complete: { id: orderIds } }),
  { description: 'One order, by its id. Try 1001.', mimeType: 'application/json' },
  (uri, { id }) => ({
    contents: [
      { uri: uri.href, mimeType: 'application/json', text: JSON.stringify(findOrder(Number(id))) },
    ],
  }),
);

server.registerPrompt(
  'apologize',
  {
    description: 'Draft an apology for a late order.',
    argsSchema: {
      order: completable(z.string().describe("The order's id"), orderIds),
      tone: z.string().optional().describe('Such as warm, or formal'),
    },
  },
  ({ order: id, tone = 'warm' }) => ({
    messages: [
      {
        role: 'user',
        content: { type: 'text', text: `Write a ${tone} apology for the delay of order ${id}.` },
      },
    ],
  }),
);

server.registerPrompt('daily_summary', { description: "Summarize today's orders." }, () => ({
  messages: [
    {
      role: 'user',
      content: { type: 'text', text: `Summarize these orders: ${JSON.stringify(orders)}` },
    },
    { role: 'assistant', content: { type: 'text', text: 'Here is the day in brief:' } },
  ],
}));

addStockApp(server);

void server.connect(new StdioServerTransport());
