import { hostSource, type Rule } from '@/lib/problems/rule';

export const hostWorkingFolder: Rule = {
  id: 'host-working-folder',
  severity: 'warning',
  message: 'The server needs its working folder, and the host starts it in another',
  fix: 'Name the folder in the entry, or open files by a path that starts at the source file.',
  sources: [
    hostSource('Claude Desktop', 'https://modelcontextprotocol.io/docs/tools/debugging'),
    hostSource("Cline's extension, as reported", 'https://github.com/cline/cline/issues/9950'),
    hostSource(
      'VS Code',
      'https://github.com/microsoft/vscode/blob/main/src/vs/workbench/api/node/extHostMcpNode.ts',
    ),
    hostSource('Cursor, as reported', 'https://github.com/vectorize-io/hindsight/pull/4530'),
  ],
  watch: (report) => ({
    lifecycle(event) {
      if (event.phase !== 'start') return;
      const { configFaults = [] } = event;
      for (const { kind, detail, fix } of configFaults)
        if (kind === 'folder') report(detail, { fix });
    },
  }),
};
