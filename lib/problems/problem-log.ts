import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { MAX_PROBLEMS_PER_RULE } from '@/lib/limits';
import { mapLists, type ListKind } from '@/lib/protocol/lists';
import type { Severity } from '@/lib/severity';
import { excerpt } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import { OptionalColumn } from '@/lib/trace/columns';
import {
  bySeverity,
  type ItemMark,
  type ItemRef,
  type Problem,
  type ProblemGroup,
  type RuleInfo,
} from './problem';

const MAX_DETAIL_LENGTH = 500;

export type Finding = Omit<Problem, 'count' | 'row'>;

/** The problems of one row, the worst first. Rows that have the same problems share a set. */
type ProblemSet = Problem[];

/** The problems of a trace: each one once, with a count, and the rows that they concern. */
export class ProblemLog {
  /** Incremented on each change. */
  revision = 0;
  private silenced: ReadonlySet<string> = new Set();
  private readonly byRule = new Map<string, Map<string, Problem>>();
  private readonly ordinals = new Map<Problem, number>();
  private readonly sets: ProblemSet[] = [];
  private readonly setsByKey = new Map<string, number>();
  private readonly setsByRow = new OptionalColumn(Uint32Array);

  constructor(private readonly onMark: (row: number) => void) {}

  add(row: number, findings: Finding[]): void {
    const found = findings.map((finding) => this.count(finding, row));
    this.mark(row, [...new Set([...this.setOf(row), ...found])].sort(bySeverity));
  }

  /** Takes back what these rules reported about a row, because later evidence has changed it. */
  retract(row: number, rules: readonly RuleInfo[]): void {
    const set = this.setOf(row);
    const kept = set.filter(({ rule }) => !rules.includes(rule));
    for (const problem of set) if (!kept.includes(problem) && problem.count > 0) problem.count--;
    if (kept.length < set.length) this.mark(row, kept);
  }

  /** Hides the problems of these rules, and shows those of all other rules. */
  silence(ids: readonly string[]): void {
    this.silenced = new Set(ids);
    this.revision++;
  }

  /** Marks a list's problems as resolved, or all problems if no list is given. Rows keep them. */
  markResolved(list?: ListKind): void {
    this.revision++;
    for (const problem of this.ordinals.keys())
      if (!list || problem.list === list) problem.count = 0;
  }

  /** Marks as resolved what one rule, or any, has found in reading or running a view. */
  markViewResolved(uri: string, rule?: string): void {
    const problems = rule === undefined ? this.ordinals.keys() : this.ofRule(rule);
    for (const problem of problems) {
      if (problem.count === 0 || problem.list || !isAboutResource(problem, uri)) continue;
      problem.count = 0;
      this.revision++;
    }
  }

  /** The unresolved problems that are not silenced, the worst first. */
  current(): Problem[] {
    return [...this.ordinals.keys()]
      .filter((problem) => problem.count > 0 && this.isShown(problem))
      .sort(bySeverity);
  }

  groups(): ProblemGroup[] {
    return [...this.byRule.values()]
      .flatMap((problems) => {
        const unresolved = [...problems.values()].filter(({ count }) => count > 0);
        const [first] = unresolved;
        return first
          ? { rule: first.rule, isSilenced: !this.isShown(first), size: unresolved.length }
          : [];
      })
      .sort(bySeverity);
  }

  /** The worst severity and the count for each item that has errors or warnings. */
  marks(): Record<ListKind, [address: string, mark: ItemMark][]> {
    const marks = mapLists(() => new Map<string, ItemMark>());
    for (const { item, list, rule } of this.current()) {
      if (!item || !list || rule.severity === 'hint') continue;
      const { severity = rule.severity, count = 0 } = marks[list].get(item.address) ?? {};
      marks[list].set(item.address, { severity, count: count + 1 });
    }
    return mapLists((kind) => [...marks[kind]]);
  }

  /** The rule's unresolved problems, even if the rule is silenced. */
  ofRule(id: string): Problem[] {
    return [...(this.byRule.get(id)?.values() ?? [])].filter(({ count }) => count > 0);
  }

  /** The problems in an item's definition. */
  ofItem({ kind, address }: ItemRef): Problem[] {
    return this.current().filter(({ list, item }) => list === kind && item?.address === address);
  }

  /** The problems that were found in a view's latest read, and in running it since. */
  ofView(uri: string): Problem[] {
    return this.current().filter((problem) => !problem.list && isAboutResource(problem, uri));
  }

  ofRow(row: number): Problem[] {
    return this.setOf(row).filter((problem) => this.isShown(problem));
  }

  severityOf(row: number): Severity | undefined {
    return this.setOf(row).find((problem) => this.isShown(problem))?.rule.severity;
  }

  private mark(row: number, set: ProblemSet): void {
    const key = set.map((problem) => this.ordinals.get(problem)).join();
    if (!this.setsByKey.has(key)) this.setsByKey.set(key, this.sets.push(set) - 1);
    this.setsByRow.set(row, this.setsByKey.get(key));
    this.revision++;
    this.onMark(row);
  }

  private count(finding: Finding, row: number): Problem {
    const problems = this.byRule.get(finding.rule.id) ?? new Map<string, Problem>();
    this.byRule.set(finding.rule.id, problems);
    let kept = { ...finding, detail: excerpt(finding.detail, MAX_DETAIL_LENGTH) };
    if (problems.size >= MAX_PROBLEMS_PER_RULE && !problems.has(keyOf(kept)))
      kept = {
        ...finding,
        detail: msg`More problems of this kind, past the limit of ${formatInteger(MAX_PROBLEMS_PER_RULE)} different ones.`,
        item: undefined,
        path: undefined,
      };

    const key = keyOf(kept);
    let problem = problems.get(key);
    if (!problem) {
      // A copy, because a slice of a frame's text would keep all of that text alive.
      problem = { ...kept, detail: structuredClone(kept.detail), count: 0, row };
      problems.set(key, problem);
      this.ordinals.set(problem, this.ordinals.size);
    }
    if (problem.count === 0) problem.fix = kept.fix;
    problem.count++;
    problem.row = row;
    return problem;
  }

  private setOf(row: number): ProblemSet {
    return this.sets[this.setsByRow.get(row) ?? -1] ?? [];
  }

  private isShown({ rule }: Problem): boolean {
    return !this.silenced.has(rule.id);
  }
}

function isAboutResource({ item }: Problem, uri: string): boolean {
  return item?.kind === 'resources' && item.address === uri;
}

function keyOf({ from, item, list, path = [], detail }: Finding): string {
  return [from, list, item?.address, toPointer(path), detail].join('\n');
}
