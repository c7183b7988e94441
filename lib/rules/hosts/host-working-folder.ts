import { msg } from '@/lib/i18n/text';
import { hostSource, reportedSource, type Rule } from '@/lib/problems/rule';

export const hostWorkingFolder: Rule = {
  id: 'host-working-folder',
  severity: 'warning',
  message: msg`The server depends on its working folder, but the host starts it in a different folder`,
  fix: msg`Set the working folder in the config entry, or open files by paths relative to the source file.`,
  sources: [
    hostSource('Claude Desktop', 'https://modelcontextprotocol.io/docs/tools/debugging'),
    reportedSource(msg`Cline's extension`, 'https://github.com/cline/cline/issues/9950'),
    hostSource(
      'VS Code',
      'https://github.com/microsoft/vscode/blob/main/src/vs/workbench/api/node/extHostMcpNode.ts',
    ),
    reportedSource('Cursor', 'https://github.com/vectorize-io/hindsight/pull/4530'),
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
