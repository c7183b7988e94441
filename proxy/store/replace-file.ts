import { writeFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';

/** Gives the file the whole text, or throws and leaves it as it was. */
export function replaceFile(path: string, text: string, mode?: number): void {
  // The library's own write does not notice when a full disk cuts it short.
  writeFileAtomic.sync(path, '', {
    mode,
    tmpfileCreated(temporary) {
      writeFileSync(temporary, text);
    },
  });
}
