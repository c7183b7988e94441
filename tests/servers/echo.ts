import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createEchoServer } from './echo-tools';

if (!process.env.API_KEY) throw new Error('API_KEY is not set.');
serveStdio(createEchoServer.modern);
