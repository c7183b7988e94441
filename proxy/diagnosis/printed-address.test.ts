import { expect, test } from 'vitest';
import { printedAddress } from './printed-address';

test.each([
  [
    'INFO:     Uvicorn running on http://0.0.0.0:8000 (Press CTRL+C to quit)',
    'http://localhost:8000/',
  ],
  ['│ Server URL: http://127.0.0.1:8000/mcp │', 'http://127.0.0.1:8000/mcp'],
  ['See http://[::1]:3000/sse.', 'http://[::1]:3000/sse'],
  ['MCP Streamable HTTP Server listening on port 3001', 'http://localhost:3001/'],
  ['服务已启动，端口：8080', 'http://localhost:8080/'],
  ['listening on 3000', 'http://localhost:3000/'],
  ['Listening at 0.0.0.0:8080', 'http://localhost:8080/'],
  ['listening on 10.1.2.3:80', undefined],
  ['Connecting to remote server: http://localhost:8000/mcp', undefined],
  ['OAuth callback server running at http://127.0.0.1:3334', undefined],
  ['Using https://api.example.com:443/v1', undefined],
  ['http://localhost.example.com:80', undefined],
  ['http://localhost:99999', undefined],
])('%s', (line, address) => {
  expect(printedAddress(line)).toBe(address);
});
