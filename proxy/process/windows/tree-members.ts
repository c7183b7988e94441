import type { ListedProcess } from './process-table';

/** Windows takes creation times from a clock that moves in steps of about 16 ms. */
const CLOCK_STEP_MS = 20;

interface Member {
  pid: number;
  createdAt?: number;
  /** When it was known to have exited. From then on, its id may belong to another process. */
  goneAt: number;
}

/**
 * The processes that descend from a server's. Windows reuses ids, so a parent's id is no proof: a
 * process belongs only if it was created while a member had that id.
 */
export class TreeMembers {
  private readonly members: Member[];

  constructor(root: number, startedAt: number) {
    this.members = [{ pid: root, createdAt: startedAt, goneAt: Infinity }];
  }

  get running(): number[] {
    return this.members.filter(({ goneAt }) => goneAt === Infinity).map(({ pid }) => pid);
  }

  markGone(pid: number, time: number): void {
    for (const member of this.members)
      if (member.pid === pid) member.goneAt = Math.min(member.goneAt, time);
  }

  addFrom(table: ListedProcess[]): void {
    // The loop also visits the members that it adds.
    for (const member of this.members) {
      const holder = table.find(({ pid }) => pid === member.pid);
      if (holder?.createdAt !== undefined && isLater(holder.createdAt, member.createdAt))
        member.goneAt = Math.min(member.goneAt, holder.createdAt);
      // The root's time was only our estimate.
      else if (holder && member === this.members[0]) member.createdAt = holder.createdAt;
      for (const listed of table) {
        if (isChild(listed, member) && !this.has(listed))
          this.members.push({ pid: listed.pid, createdAt: listed.createdAt, goneAt: Infinity });
      }
    }
  }

  private has({ pid, createdAt }: ListedProcess): boolean {
    return this.members.some((member) => member.pid === pid && member.createdAt === createdAt);
  }
}

function isChild({ parentPid, createdAt }: ListedProcess, parent: Member): boolean {
  if (parentPid !== parent.pid) return false;
  return (
    createdAt === undefined || (!isLater(parent.createdAt, createdAt) && createdAt < parent.goneAt)
  );
}

function isLater(time: number | undefined, other: number | undefined): boolean {
  return time !== undefined && other !== undefined && time > other + CLOCK_STEP_MS;
}
