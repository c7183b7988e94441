import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { CATALOG } from './orders';

const VIEW_URI = 'ui://orders/stock.html';
const MIME_TYPE = 'text/html;profile=mcp-app';

// The view speaks JSON-RPC by hand, to need no build. A larger one would use @modelcontextprotocol/ext-apps.
const VIEW = `<!doctype html>
<html lang="en">
<title>Stock</title>
<style>
  body { margin: 0; padding: 12px; font: 13px system-ui, sans-serif; }
  h1 { margin: 0 0 6px; font-size: 15px; }
  p { display: flex; gap: 8px; align-items: center; margin: 4px 0; }
  meter { flex: 1; }
</style>
<h1>Stock</h1>
<main>Waiting for the result…</main>
<button id="ask">Ask the model what to order</button>
<script>
  const waiting = new Map();
  const post = (message) => parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
  const notify = (method, params = {}) => post({ method, params });
  const request = (method, params) => new Promise((resolve) => {
    const id = waiting.size;
    waiting.set(id, resolve);
    post({ id, method, params });
  });
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function showContext({ theme, locale }) {
    if (theme) document.documentElement.style.colorScheme = theme;
    if (locale) document.querySelector('h1').textContent = locale.startsWith('zh') ? '库存' : 'Stock';
  }

  function showStock({ structuredContent }) {
    const rows = (structuredContent?.items ?? []).map(({ sku, stock }) => {
      const onclick = async () => showStock(await request('tools/call', { name: 'restock', arguments: { sku } }));
      const row = element('p');
      row.append(
        element('span', { textContent: sku + ': ' + stock }),
        element('meter', { max: 100, value: stock, ariaLabel: sku }),
        element('button', { textContent: 'Restock', ariaLabel: 'Restock ' + sku, onclick }),
      );
      return row;
    });
    document.querySelector('main').replaceChildren(...rows);
  }

  addEventListener('message', ({ source, data: { id, method, params, result } }) => {
    if (source !== parent) return;
    if (method === undefined) waiting.get(id)?.(result ?? {});
    else if (method === 'ui/notifications/tool-result') showStock(params);
    else if (method === 'ui/notifications/host-context-changed') showContext(params);
    else if (id !== undefined) post({ id, result: {} });
  });

  document.querySelector('#ask').onclick = () =>
    request('ui/message', { role: 'user', content: [{ type: 'text', text: 'What should I order next?' }] });

  request('ui/initialize', {
    protocolVersion: '2026-01-26',
    appInfo: { name: 'stock', version: '1.0.0' },
    appCapabilities: {},
  }).then(({ hostContext }) => {
    showContext(hostContext);
    notify('ui/notifications/initialized');
    new ResizeObserver(() => notify('ui/notifications/size-changed', { height: document.body.offsetHeight }))
      .observe(document.body);
  });
</script>`;

function stockResult(): CallToolResult {
  const structuredContent = { items: CATALOG.map(({ sku, stock }) => ({ sku, stock })) };
  return {
    content: [{ type: 'text', text: JSON.stringify(structuredContent) }],
    structuredContent,
  };
}

/** An MCP App: a tool with a view, and a tool that only the view may call. */
export function addStockApp(server: McpServer): void {
  server.registerResource(
    'stock_view',
    VIEW_URI,
    { description: 'The view of stock_app.', mimeType: MIME_TYPE },
    () => ({ contents: [{ uri: VIEW_URI, mimeType: MIME_TYPE, text: VIEW }] }),
  );
  server.registerTool(
    'stock_app',
    {
      description: 'Stock levels, in a view that can restock them.',
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: VIEW_URI } },
    },
    stockResult,
  );
  server.registerTool(
    'restock',
    {
      description: 'Adds ten of an item. Only the view may call it.',
      inputSchema: { sku: z.string().describe('The item, such as TEA-01') },
      _meta: { ui: { visibility: ['app'] } },
    },
    ({ sku }) => {
      const item = CATALOG.find((known) => known.sku === sku);
      if (!item) throw new Error(`There is no item ${sku}.`);
      item.stock += 10;
      return stockResult();
    },
  );
}
