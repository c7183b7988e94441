import { msg } from '@/lib/i18n/text';
import {
  arrayAt,
  at,
  jsonEqual,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { isDeclared, LISTS } from '@/lib/protocol/lists';
import {
  declaresDirectoryRead,
  DIRECTORY_TYPE,
  GET_SKILL,
  READ_DIRECTORY,
} from '@/lib/protocol/skills';
import { needsInput } from '@/lib/protocol/tasks';
import { RecentMap } from '@/lib/recent-map';
import type { PairedMessage } from '@/lib/session/run-observer';
import type { RunState } from '@/lib/session/run-state';
import { quoted } from '@/lib/text/plain';
import { directoryFindings } from './directory-findings';
import { entryFindings } from './entry-findings';
import { contentFor } from './file-content';
import { finding, type SkillFinding } from './finding';
import { getFindings } from './get-findings';
import { HeldSkill } from './held-skill';
import { judgeFile } from './judge-file';
import type { SkillReaders } from './readers';
import { readSkill } from './skill';
import { foldersAround, MAIN_FILE, pathIn, uriKey } from './uri';

const REMEMBERED_SKILLS = 100_000;
const NONE: SkillFinding[] = [];

/** Holds the skills' entries of one run, as a host does, and judges each later response against them. */
export class SkillLedger {
  /** What the latest message showed to be wrong. A `path` starts at the message. */
  found = NONE;
  private readonly held = new RecentMap<string, HeldSkill>(REMEMBERED_SKILLS);
  private listing = 0;
  private lastJudged: { entry: Json; findings: SkillFinding[] } | undefined;

  /** `onEntries` is called whenever the server gives entries. */
  constructor(
    private readonly run: Pick<RunState, 'serverCapabilities'>,
    private readonly readers: SkillReaders,
    private readonly onEntries: (ledger: SkillLedger) => void,
  ) {}

  get all(): HeldSkill[] {
    return [...this.held.values()];
  }

  skillAt(uri: string): HeldSkill | undefined {
    return this.held.get(uriKey(uri));
  }

  /** Each rule asks about the same entry in turn, so the last answer is kept. */
  findingsOfEntry(entry: Json): SkillFinding[] {
    if (!this.isInUse) return NONE;
    if (this.lastJudged?.entry !== entry)
      this.lastJudged = { entry, findings: entryFindings(readSkill(entry)) };
    return this.lastJudged.findings;
  }

  message({ event, message, request }: PairedMessage): void {
    const isAnswer =
      request && event.from === 'server' && this.isInUse && !needsInput(message.result);
    this.found = isAnswer ? this.judge(request.method, request.params, message) : NONE;
  }

  /** A modern host need not ask for the capabilities, so its trace may lack them. */
  private get isInUse(): boolean {
    return !this.run.serverCapabilities || isDeclared('skills', this.run.serverCapabilities);
  }

  private judge(method: string, params: Json | undefined, response: JsonObject): SkillFinding[] {
    if (method === LISTS.skills.method) return this.addPage(params, response.result);
    const uri = stringAt(params, 'uri');
    if (uri === undefined) return NONE;
    if (method === GET_SKILL) return this.addGot(uri, response);
    if (this.held.size === 0) return NONE;
    if (method === 'resources/read')
      return this.skillsIn(foldersAround(uri)).flatMap((held) => this.addRead(held, uri, response));
    if (method !== READ_DIRECTORY || !declaresDirectoryRead(this.run.serverCapabilities))
      return NONE;
    return this.skillsIn([uriKey(uri), ...foldersAround(uri)]).flatMap((held) =>
      directoryFindings(held, params, response),
    );
  }

  private addPage(params: Json | undefined, result: Json | undefined): SkillFinding[] {
    const entries = arrayAt(result, 'skills');
    if (!entries) return NONE;
    if (at(params, 'cursor') === undefined) this.listing++;
    const onPage = new Set<string>();
    const findings = entries.flatMap((entry, index) => {
      const held = new HeldSkill(entry, this.listing);
      const key = uriKey(held.skill.uri);
      const earlier = this.held.get(key);
      // The same entry on another page may only mean that a host asked for a page again.
      const isRepeated =
        onPage.has(key) ||
        (earlier?.listing === this.listing && !jsonEqual(earlier.skill.entry, entry));
      onPage.add(key);
      this.held.set(key, held);
      if (!isRepeated || key === '') return [];
      const place = { path: ['result', 'skills', index, 'uri'] };
      return held.note('repeated', [
        finding(
          'repeated-uri',
          msg`${quoted(held.skill.uri)} is listed twice.`,
          msg`List each skill once.`,
          place,
        ),
      ]);
    });
    if (stringAt(result, 'nextCursor') === undefined)
      for (const [key, { listing = this.listing }] of this.held)
        if (listing !== this.listing) this.held.delete(key);
    this.onEntries(this);
    return findings;
  }

  /** A listed skill is still judged by its listed entry, which is the one that most hosts hold. */
  private addGot(uri: string, response: JsonObject): SkillFinding[] {
    const held = this.skillAt(uri);
    if (held?.listing !== undefined)
      return held.note(GET_SKILL, getFindings(uri, response, held.skill));
    const findings = getFindings(uri, response, undefined);
    const entry = objectAt(response.result, 'skill');
    if (!entry || findings.length > 0) return held?.note(GET_SKILL, findings) ?? findings;
    this.held.set(uriKey(uri), new HeldSkill(entry, undefined));
    this.onEntries(this);
    return this.findingsOfEntry(entry).map((one) => ({
      ...one,
      path: ['result', 'skill', ...(one.path ?? [])],
    }));
  }

  private addRead(held: HeldSkill, uri: string, response: JsonObject): SkillFinding[] {
    const path = pathIn(held.skill.folder, uri);
    if (path === undefined) return NONE;
    const file = held.fileAt(path);
    if (file) return held.noteRead(judgeFile(held.skill, file, response, this.readers));
    const content = contentFor(response.result, uri);
    return content === undefined || at(content, 'mimeType') === DIRECTORY_TYPE
      ? NONE
      : held.noteServed(path, uri);
  }

  /** Skills nest, so a file can belong to several. */
  private skillsIn(folders: string[]): HeldSkill[] {
    return folders.flatMap((folder) => this.held.get(`${folder}/${MAIN_FILE}`) ?? []);
  }
}
