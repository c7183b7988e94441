import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createModernServer } from './modern-tools';

serveStdio(createModernServer, process.argv.includes('both') ? {} : { legacy: 'reject' });
