// Serves the skills in a folder, in both eras, with the SDK's own support.
import { McpServer } from '@modelcontextprotocol/server';
import { loadSkills } from '@modelcontextprotocol/server/ext/skills/node';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

const skills = await loadSkills(process.argv[2], { pageSize: Number(process.argv[3] ?? 2) });
serveStdio(() => new McpServer({ name: 'sdk-skills', version: '1.0.0' }, { extensions: [skills] }));
