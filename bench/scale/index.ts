import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '@/lib/errors';
import { formatInteger } from '@/lib/text/units';
import { cleaningUp } from '../measure';
import { APP_LOADS } from './apps';
import { CHAT_LOADS } from './chats';
import { EXPORT_LOADS } from './exports';
import { HEAP_MB, type Load } from './load';
import { MODEL_TAP_LOADS } from './model-tap';

const FACTOR = 10;
const GIVE_UP_S = 120;

interface Cost {
  ms: number;
  kB: number;
  work: number;
}

/** Shows whether cost grows faster than the work. A load of size 1 gives what a start costs. */
export async function benchScale(): Promise<void> {
  console.log(`Scale, with a heap of at most ${HEAP_MB} MB. Ratios leave out the start's cost.`);
  for (const load of [...CHAT_LOADS, ...APP_LOADS, ...MODEL_TAP_LOADS, ...EXPORT_LOADS]) {
    const { title, unit, usual } = load;
    const sizes = `${formatInteger(usual)} and ${formatInteger(usual * FACTOR)} ${unit}`;
    console.log(`${title}, ${sizes}: ${await growthOf(load).catch(messageOf)}`);
  }
}

async function growthOf(load: Load): Promise<string> {
  const start = await costOf(load, 1);
  const usual = await costOf(load, load.usual);
  const large = await costOf(load, load.usual * FACTOR);
  const ratio = (key: 'ms' | 'work'): string =>
    `${((large[key] - start[key]) / (usual[key] - start[key])).toFixed(1)}×`;
  const megabytes = ({ kB }: Cost): number => Math.round(kB / 1000);
  return [
    `work ${ratio('work')}`,
    `CPU ${Math.round(usual.ms)} and ${Math.round(large.ms)} ms (${ratio('ms')})`,
    `peak ${megabytes(usual)} and ${megabytes(large)} MB`,
  ].join('; ');
}

function costOf({ run }: Load, count: number): Promise<Cost> {
  return cleaningUp(async (defer) => {
    const late = delay(GIVE_UP_S * 1000, undefined, { ref: false });
    const outcome = await Promise.race([run(count, defer), late]);
    if (!outcome) throw new Error(`given up after ${GIVE_UP_S} s`);
    const { cli, bytes } = outcome;
    const code = await cli.exited;
    const { stderr } = cli.output;
    if (code !== 0) throw new Error(`exit code ${String(code)}: ${stderr.slice(-500)}`);
    const usage = JSON.parse(stderr.slice(stderr.lastIndexOf('\n'))) as Omit<Cost, 'work'>;
    return { ...usage, work: bytes ?? count };
  });
}
