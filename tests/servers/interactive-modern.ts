import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { interactiveModern } from './interactive-modern-tools';

serveStdio(interactiveModern(), { legacy: 'reject' });
