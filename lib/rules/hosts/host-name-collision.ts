import { appendTo } from '@/lib/append-to';
import { geminiCli } from '@/lib/host-profiles/gemini-cli';
import { opencode } from '@/lib/host-profiles/opencode';
import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { RecentMap } from '@/lib/recent-map';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { quoted } from '@/lib/text/plain';

const REMEMBERED_NAMES = 100_000;

/** Cline, Qwen Code and Codex add a hash, so their names never collide. */
const LOSING_HOSTS = [opencode, geminiCli];

export const hostNameCollision: Rule = {
  id: 'host-name-collision',
  severity: 'warning',
  message: msg`A host gives two tools the same name, and loses one`,
  fix: msg`Give each tool a short name that uses only A-Z, a-z, 0-9, _ and -. opencode and Gemini CLI turn other characters into "_", and Gemini CLI cuts the middle out of a long name.`,
  sources: [HOST_SOURCES.opencode, HOST_SOURCES.geminiCli],
  watch(report, run) {
    const hosts = LOSING_HOSTS.map((host) => ({
      host,
      byNewName: new RecentMap<string, string>(REMEMBERED_NAMES),
    }));
    return {
      page({ kind, isFirst }) {
        if (kind === 'tools' && isFirst) for (const { byNewName } of hosts) byNewName.clear();
      },
      tool({ name }) {
        const hostsByLostTool = new Map<string, string[]>();
        for (const { host, byNewName } of hosts) {
          const newName = host.nameFor(run.serverName ?? '', name);
          const earlier = byNewName.get(newName);
          byNewName.set(newName, name);
          // The rule repeated-name reports names that the server itself repeats.
          if (earlier !== undefined && earlier !== name)
            appendTo(hostsByLostTool, earlier, host.name);
        }
        for (const [lost, hostNames] of hostsByLostTool)
          report(msg`In ${joinedByAnd(hostNames)}, this tool replaces ${quoted(lost)}.`, {
            path: ['name'],
          });
      },
    };
  },
};
