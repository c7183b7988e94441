import { hostSource, type Rule } from '@/lib/problems/rule';
import type { ConfigFault } from '@/lib/target/spec';

export const hostConfigEntry: Rule = {
  id: 'host-config-entry',
  severity: 'warning',
  message: "The config's entry works here, but would not in its host",
  fix: "Write the entry in the host's own words. Copy as config does that.",
  sources: [hostSource("The hosts' own code, and runs of five of them")],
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
