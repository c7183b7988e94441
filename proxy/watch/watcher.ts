import { basename } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import type { WatchState } from '@/lib/bridge/state';
import { messageOf } from '@/lib/errors';
import { OwnWrites } from './own-writes';
import type { Sources } from './sources';

/** One save is often several writes, and a formatter's follow at once. */
const SETTLE_MS = 60;
const MAX_FILES = 5000;

export interface WatchListener {
  isServerBusy: () => boolean;
  onSave: (names: string[]) => void;
  onChange: () => void;
}

/** Watches a server's source, and reports the user's saves. */
export class Watcher {
  state: WatchState | undefined;
  private readonly files: FSWatcher;
  private readonly known = new Set<string>();
  private readonly ownWrites = new OwnWrites();
  private readonly saved = new Set<string>();
  private settling: NodeJS.Timeout | undefined;
  private fault: string | undefined;
  private readonly entry: string | undefined;
  /** Some editors save by deleting a file and writing it anew. */
  private readonly deleted = new Set<string>();

  constructor(
    { roots, entry, depth, includesFile, entersFolder }: Sources,
    private readonly listener: WatchListener,
  ) {
    this.entry = entry;
    this.files = watch(roots, {
      depth,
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
    clearTimeout(this.settling);
    await this.files.close();
  }

  private admits(path: string): boolean {
    if (this.known.size < MAX_FILES) this.known.add(path);
    else this.fault ??= `Only the first ${MAX_FILES} files are watched. Name fewer with --watch.`;
    return this.known.has(path);
  }

  private note(path: string, event: string): void {
    const isNew = event === 'add' && !this.deleted.delete(path);
    if (event === 'unlink') {
      this.known.delete(path);
      this.deleted.add(path);
    }
    const isSuspect = path !== this.entry && !this.saved.has(path);
    const isOwn =
      isSuspect &&
      this.ownWrites.isOwn(path, { isNew, isServerBusy: this.listener.isServerBusy() });
    this.report(isOwn ? basename(path) : undefined);
    if (isOwn) return;

    this.saved.add(path);
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      const names = Array.from(this.saved, (file) => basename(file));
      this.saved.clear();
      this.listener.onSave(names);
    }, SETTLE_MS);
  }

  private report(ignored?: string): void {
    this.state = { files: this.known.size, fault: this.fault, ignored };
    this.listener.onChange();
  }
}
