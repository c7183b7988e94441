import { chromium } from '@playwright/test';
import { findChromium } from '@/tests/support/chromium';
import { benchAppView } from './app-view';
import { benchChat } from './chat';
import { benchDiff } from './diff';
import { benchEvals } from './evals';
import { benchHostChat } from './host-chat';
import { benchLargeTrace, benchLog } from './large-trace';
import { benchLaunch, benchList } from './launch';
import type { Bench } from './measure';
import { benchCalls, benchFilter } from './page-loads';
import { installPeer } from './peer';
import { benchSave } from './save';
import { benchScale } from './scale';
import { benchSize } from './size';
import { soak } from './soak';
import { benchTap } from './tap';

const BENCHES: Record<string, (bench: Bench) => Promise<void>> = {
  list: benchList,
  launch: benchLaunch,
  filter: benchFilter,
  calls: benchCalls,
  app: benchAppView,
  trace: benchLargeTrace,
  log: benchLog,
  save: benchSave,
  tap: benchTap,
  chat: benchChat,
  host: benchHostChat,
  evals: benchEvals,
  diff: benchDiff,
  scale: benchScale,
  soak,
  size: benchSize,
};

/** The peer's page links fonts from outside. */
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1';

const named = process.argv.slice(2);
const peer = named.includes('alone') ? undefined : installPeer();
const chosen = Object.entries(BENCHES).filter(([name]) => named.includes(name));
console.log(
  `Node ${process.versions.node}. Each time is a median, and each ratio is ours to the other's.`,
);
const browser = await chromium.launch({ executablePath: findChromium(), args: [LOOPBACK_ONLY] });
for (const [, bench] of chosen.length > 0 ? chosen : Object.entries(BENCHES))
  await bench({ browser, peer });
await browser.close();
