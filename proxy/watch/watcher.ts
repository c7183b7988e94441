import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import type { WatchState } from '@/lib/bridge/state';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { OwnWrites, type Activity } from './own-writes';
import type { Sources } from './sources';

/**
 * One save is often several writes, and a formatter's writes follow immediately. This must also
 * outlast the 50 ms for which chokidar holds back a file's second change.
 */
const DEBOUNCE_MS = 60;
const MAX_FILES = 5000;
const MAX_COMPARED_BYTES = 1 << 20;

export interface WatchListener {
  /** Undefined while the server is idle. */
  activity: () => Activity | undefined;
  /** Called for each change, whoever made it. */
  onWrite: (path: string) => void;
  /** Whether the listener takes the change, to decide later who made it. */
  holds: (path: string, isAddedOrDeleted: boolean) => boolean;
  onSave: (paths: string[]) => void;
  onChange: () => void;
}

/** Watches a server's source, and reports the user's saves. */
export class Watcher {
  state: WatchState | undefined;
  private readonly files: FSWatcher;
  private readonly known = new Set<string>();
  private readonly ownWrites = new OwnWrites();
  private readonly saved = new Set<string>();
  /** The hash of each file's content at its last change. */
  private readonly digests = new Map<string, string | undefined>();
  private debounce: NodeJS.Timeout | undefined;
  private delayMs = Infinity;
  private fault: string | undefined;
  private readonly entry: string | undefined;
  /** Some editors save by deleting a file and writing it anew. */
  private readonly deleted = new Set<string>();

  constructor(
    { roots, entry, includesFile, entersFolder }: Sources,
    private readonly listener: WatchListener,
  ) {
    this.entry = entry;
    // Given a `depth`, chokidar opens each folder, and Windows cannot rename a folder that holds an
    // open one. Without it, only the roots are opened there.
    this.files = watch(roots, {
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        stats !== undefined &&
        !(stats.isDirectory() ? entersFolder(path) : includesFile(path) && this.admits(path)),
    });
    this.files.on('error', (error) => {
      this.fault = messageOf(error);
      this.report();
    });
    this.files.once('ready', () => {
      this.report();
      this.files.on('all', (event, path) => {
        if (!event.endsWith('Dir')) this.note(path, event);
      });
    });
  }

  async close(): Promise<void> {
    clearTimeout(this.debounce);
    await this.files.close();
  }

  private admits(path: string): boolean {
    if (this.known.size < MAX_FILES) this.known.add(path);
    else
      this.fault ??= msg`Only the first ${MAX_FILES} files are watched. Select fewer with --watch.`;
    return this.known.has(path);
  }

  private note(path: string, event: string): void {
    const isNew = event === 'add' && !this.deleted.delete(path);
    if (event === 'unlink') {
      this.known.delete(path);
      this.deleted.add(path);
    }
    this.listener.onWrite(path);
    const activity = this.listener.activity();
    const isUnchanged = this.hasSameContent(path);
    if (path !== this.entry && this.listener.holds(path, event !== 'change')) return;
    // A server that generates a file at each start mostly generates the same text.
    if (isUnchanged && activity) return;
    const delayMs = path === this.entry ? 0 : this.ownWrites.delayFor(path, isNew, activity);
    this.report(delayMs === undefined ? basename(path) : undefined);
    if (delayMs === undefined) return;

    this.saved.add(path);
    // A change that may be the server's does not delay the restart for a user's save.
    this.delayMs = Math.min(this.delayMs, delayMs);
    clearTimeout(this.debounce);
    this.debounce = setTimeout(() => {
      const paths = [...this.saved];
      this.saved.clear();
      this.delayMs = Infinity;
      this.ownWrites.noteRestart();
      this.listener.onSave(paths);
    }, DEBOUNCE_MS + this.delayMs);
  }

  private hasSameContent(path: string): boolean {
    const [before, now] = [this.digests.get(path), digestOf(path)];
    this.digests.set(path, now);
    return now !== undefined && now === before;
  }

  private report(ignored?: string): void {
    this.state = { files: this.known.size, fault: this.fault, ignored };
    this.listener.onChange();
  }
}

/** Undefined for a file that is gone, locked or large. */
function digestOf(path: string): string | undefined {
  try {
    if (statSync(path).size > MAX_COMPARED_BYTES) return undefined;
    return createHash('sha256').update(readFileSync(path)).digest('base64');
  } catch {
    return undefined;
  }
}
