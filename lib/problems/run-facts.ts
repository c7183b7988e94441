import { at } from '@/lib/json/value';
import type { MessageKind } from '@/lib/protocol/message';
import type { PairedMessage } from '@/lib/session/run-observer';
import { RunState } from '@/lib/session/run-state';
import type { SkillReaders } from '@/lib/skills/readers';
import { SkillLedger } from '@/lib/skills/skill-ledger';
import type { Entry, EventOf } from '@/lib/trace/events';
import { RecentExchanges } from './http-facts';
import { KnownViews } from './known-views';
import type { TimeLimited } from './tool-results';

const PYTHON = /\.py\b|\b(?:python[\d.]*|py|uvx?|pipx|poetry|fastmcp)(?:\.exe)?(?=["' ]|$)/i;
const JAVASCRIPT =
  /\.[mc]?[jt]s\b|\b(?:node|np[mx]|pnpm|yarn|tsx|bunx?|deno)(?:\.\w+)?(?=["' ]|$)/i;

const FASTMCP_FLAGS = [
  ['tools', 'listChanged'],
  ['prompts', 'listChanged'],
  ['resources', 'listChanged'],
  ['resources', 'subscribe'],
];

export type Language = 'python' | 'javascript';

/** A run's state, with the further facts that only rules need. */
export class RunFacts extends RunState {
  language: Language | undefined;
  /** The kind of the client's latest message. */
  lastSent: MessageKind | undefined;
  hasNotified = false;
  /** If true, the time that the handshake took is not the server's. */
  wasHandshakeIntercepted = false;
  readonly http = new RecentExchanges();
  readonly views = new KnownViews();
  readonly skills: SkillLedger;
  readonly sha256: SkillReaders['sha256'];

  constructor(
    readonly timeLimited: TimeLimited,
    skillReaders: SkillReaders,
    onSkills: (ledger: SkillLedger) => void,
    /** By address, a hash of each view's HTML at its first read. All runs of a trace share it. */
    readonly viewHashes: Map<string, string>,
  ) {
    super();
    this.sha256 = skillReaders.sha256;
    this.skills = new SkillLedger(this, skillReaders, onSkills);
  }

  /** If true, stdout carries no protocol, and the server may print what it likes. */
  get overHttp(): boolean {
    return this.start?.url !== undefined;
  }

  /**
   * Whether the capabilities look like those that FastMCP and MCPServer write in Python, where the
   * author cannot change them: all three lists, each with its flags spelled out.
   */
  get isFastMcp(): boolean {
    const flags = FASTMCP_FLAGS.map((path) => at(this.serverCapabilities, ...path));
    if (flags.some((flag) => typeof flag !== 'boolean')) return false;
    return this.language ? this.language === 'python' : flags.includes(false);
  }

  get isPython(): boolean {
    return this.language === 'python' || this.isFastMcp;
  }

  override event(entry: Entry): void {
    super.event(entry);
    const { event, messages } = entry;
    if (event.kind === 'lifecycle' && event.phase === 'start') {
      if (PYTHON.test(event.target)) this.language = 'python';
      else if (JAVASCRIPT.test(event.target)) this.language = 'javascript';
    }
    if (event.kind === 'frame' && messages.length === 0) this.noteSent(event, 'invalid');
    if (event.kind === 'intercept' && !this.version) this.wasHandshakeIntercepted = true;
    this.http.note(event);
  }

  override message(paired: PairedMessage): void {
    if (paired.event.from === 'inspector' && paired.request?.wasIntercepted) return;
    super.message(paired);
    this.skills.message(paired);
    this.noteSent(paired.event, paired.kind);
  }

  private noteSent(event: EventOf<'frame'>, kind: MessageKind): void {
    if (event.from !== 'client') return;
    this.lastSent = kind;
    this.hasNotified ||= kind === 'notification';
    const http = this.http.get(event.http);
    if (http && http.carried !== 'request') http.carried = kind;
  }
}
