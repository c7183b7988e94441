import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { RecentMap } from '@/lib/recent-map';
import { quoted } from '@/lib/text/plain';

const REMEMBERED_NAMES = 100_000;

/** How a host renames a tool. Cline, Qwen Code and Codex add a hash, so their names never collide. */
const RENAMERS: Record<string, (tool: string, server: string) => string> = {
  opencode: (tool) => tool.replace(/[^\w-]/g, '_'),
  'Gemini CLI'(tool, server) {
    const name = `mcp_${server}_${tool}`.replace(/[^\w.:-]/g, '_');
    return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
  },
};

export const hostNameCollision: Rule = {
  id: 'host-name-collision',
  severity: 'warning',
  message: 'A host gives two tools the same name, and loses one',
  fix: 'Give each tool a short name that uses only A-Z, a-z, 0-9, _ and -. opencode and Gemini CLI turn other characters into "_", and Gemini CLI cuts the middle out of a long name.',
  sources: [HOST_SOURCES.opencode, HOST_SOURCES.geminiCli],
  watch(report, run) {
    const hosts = Object.entries(RENAMERS).map(([host, rename]) => ({
      host,
      rename,
      byNewName: new RecentMap<string, string>(REMEMBERED_NAMES),
    }));
    return {
      page({ kind, isFirst }) {
        if (kind === 'tools' && isFirst) for (const { byNewName } of hosts) byNewName.clear();
      },
      tool({ name }) {
        const hostsByLostTool = new Map<string, string[]>();
        for (const { host, rename, byNewName } of hosts) {
          const newName = rename(name, run.serverName ?? '');
          const earlier = byNewName.get(newName);
          byNewName.set(newName, name);
          // The rule repeated-name reports names that the server itself repeats.
          if (earlier !== undefined && earlier !== name)
            hostsByLostTool.set(earlier, [...(hostsByLostTool.get(earlier) ?? []), host]);
        }
        for (const [lost, hostNames] of hostsByLostTool)
          report(`In ${hostNames.join(' and ')}, this tool replaces ${quoted(lost)}.`, {
            path: ['name'],
          });
      },
    };
  },
};
