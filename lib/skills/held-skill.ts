import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { quoted } from '@/lib/text/plain';
import { entryFindings } from './entry-findings';
import { finding, type SkillFinding } from './finding';
import { filesOf, readSkill, type Skill, type SkillFile } from './skill';
import {
  skillVerdict,
  unread,
  type FileVerdict,
  type SkillOutcome,
  type SkillVerdict,
} from './verdict';

const MAX_NOTED_TOPICS = 1000;

/** A skill's entry, and what later responses have shown of the skill. */
export class HeldSkill {
  readonly skill: Skill;
  private readonly reads = new Map<string | undefined, FileVerdict>();
  /** The findings of the latest response about each topic, such as `skills/get` or a folder. */
  private readonly noted = new Map<string, SkillFinding[]>();
  /** The files that the server turned out to have, for a dynamic skill. */
  private readonly discovered = new Map<string, SkillFile>();
  private filesByPath: Map<string | undefined, SkillFile> | undefined;
  private knownOutcome: SkillOutcome | undefined;

  /** `listing` numbers the pass of `skills/list`. It is undefined for a skill that only `skills/get` gave. */
  constructor(
    entry: Json,
    readonly listing: number | undefined,
  ) {
    this.skill = readSkill(entry);
  }

  /** Undefined until a response has shown more than the entry. */
  get outcome(): SkillOutcome | undefined {
    if (this.reads.size + this.noted.size === 0) return undefined;
    return (this.knownOutcome ??= this.verdict().outcome);
  }

  fileAt(path: string): SkillFile | undefined {
    this.filesByPath ??= new Map(filesOf(this.skill).map((file) => [file.path, file]));
    return this.filesByPath.get(path) ?? this.discovered.get(path);
  }

  noteRead(verdict: FileVerdict): SkillFinding[] {
    this.reads.set(verdict.path, verdict);
    this.knownOutcome = undefined;
    return verdict.findings;
  }

  note(topic: string, findings: SkillFinding[]): SkillFinding[] {
    if (findings.length === 0) this.noted.delete(topic);
    else if (this.noted.size < MAX_NOTED_TOPICS) this.noted.set(topic, findings);
    this.knownOutcome = undefined;
    return findings;
  }

  /** Notes that the server has a file in the skill's folder, which is a fault unless it is listed. */
  noteServed(path: string, uri: string): SkillFinding[] {
    if (this.fileAt(path)) return [];
    if (this.skill.isDynamic && this.discovered.size < MAX_NOTED_TOPICS)
      this.discovered.set(path, { uri, path, digest: undefined, size: undefined });
    if (this.skill.manifest.length === 0) return [];
    const message = msg`The server has ${quoted(uri)}, but the entry of ${quoted(this.skill.uri)} does not list it.`;
    const fix = msg`List every file in the skill's folder, those of nested skills too. If the file is new, list the skills again.`;
    return this.note(`file ${path}`, [finding('unlisted-file', message, fix, { file: uri })]);
  }

  verdict(): SkillVerdict {
    return skillVerdict(
      [...entryFindings(this.skill), ...[...this.noted.values()].flat()],
      [...filesOf(this.skill), ...this.discovered.values()].map(
        (file) => this.reads.get(file.path) ?? unread(file),
      ),
    );
  }
}
