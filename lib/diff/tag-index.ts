import { appendTo } from '@/lib/append-to';
import { canonicalJson } from '@/lib/json/canonical';
import { withPlainNumbers, type Json } from '@/lib/json/value';

/** The constants that tell a branch from the others of its union, by name. */
export type Tags = [name: string, value: Json][];

/** Finds the few branches of a union that a value may belong to, so that not each has to be tried. */
export class TagIndex<Branch> {
  private readonly byTag = new Map<string, Branch[]>();
  private readonly byName = new Map<string, Set<Branch>>();
  private readonly lacking = new Map<string, Branch[]>();

  constructor(
    private readonly branches: Branch[],
    tagsOf: (branch: Branch) => Tags,
  ) {
    for (const branch of branches) {
      for (const [name, value] of tagsOf(branch)) {
        appendTo(this.byTag, textOf(name, value), branch);
        this.byName.set(name, (this.byName.get(name) ?? new Set<Branch>()).add(branch));
      }
    }
  }

  /** Every branch that is left out has another value for one of these tags. So may some that are not. */
  candidatesFor(tags: Tags): Branch[] {
    const [best] = tags
      .map(([name, value]) => {
        const alike = this.byTag.get(textOf(name, value)) ?? [];
        return { name, alike, ruledOut: (this.byName.get(name)?.size ?? 0) - alike.length };
      })
      .sort((a, b) => b.ruledOut - a.ruledOut);
    return best?.ruledOut ? best.alike.concat(this.without(best.name)) : this.branches;
  }

  private without(name: string): Branch[] {
    const named = this.byName.get(name);
    const others = this.lacking.get(name) ?? this.branches.filter((one) => !named?.has(one));
    this.lacking.set(name, others);
    return others;
  }
}

/** Numbers are rounded, so that no two spellings of one number count as different tags. */
function textOf(name: string, value: Json): string {
  return canonicalJson([name, withPlainNumbers(value)]);
}
