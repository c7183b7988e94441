import { msg } from '@/lib/i18n/text';
import { hostSource, type Rule } from '@/lib/problems/rule';
import type { ConfigFault } from '@/lib/target/spec';

export const hostConfigEntry: Rule = {
  id: 'host-config-entry',
  severity: 'warning',
  message: msg`The config entry works in mcp-inspect, but would not work in its host`,
  fix: msg`Write the entry in the format that the host expects. "Copy as config" does that for you.`,
  sources: [hostSource(msg`The hosts' own code, and runs of five of them`)],
  watch(report, run) {
    let ifStreamable: ConfigFault | undefined;
    return {
      lifecycle(event) {
        if (event.phase !== 'start') return;
        const { configFaults = [] } = event;
        for (const { kind, detail, fix } of configFaults)
          if (kind === 'entry') report(detail, { fix });
        ifStreamable = configFaults.find(({ kind }) => kind === 'transport');
      },
      message() {
        if (!ifStreamable || !run.isStreamable) return;
        report(ifStreamable.detail, { fix: ifStreamable.fix });
        ifStreamable = undefined;
      },
    };
  },
};
