import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { codeOf } from '@/lib/errors';
import { namesIn } from '@/proxy/io/read-if-present';
import { replaceFile } from '@/proxy/io/replace-file';
import { newSecret } from '@/proxy/secrets';
import { PRIVATE_FILE, writeState } from '@/proxy/store/state-folder';

// An inspector that listens for taps says so in a file of the private state folder. Reading that file
// is what proves to each side that the other belongs to the same user.

/** macOS allows 103 bytes, and Linux 107. Node cuts a longer path short without an error. */
const MAX_SOCKET_PATH_BYTES = 100;
const FILE_NAME = /^(\d+)-[\da-f]+\.(?:json|sock)$/;
const TEMPORARY_SOCKET = /\/mcp-inspect-\w{6}\/tap\.sock$/;

const announcement = z.object({
  address: z.string(),
  tapSecret: z.string(),
  inspectorSecret: z.string(),
});

export type Announcement = z.infer<typeof announcement>;

interface Draft extends Announcement {
  /** Call this once the address is listened on. */
  publish: () => void;
  remove: () => void;
}

export function draftAnnouncement(home: string): Draft {
  const folder = folderIn(home);
  const name = `${process.pid}-${randomBytes(8).toString('hex')}`;
  const file = join(folder, `${name}.json`);
  const { address, leftover } = writeState(folder, () => {
    removeStaleFiles(folder);
    return addressFor(folder, name);
  });

  const own = { address, tapSecret: newSecret(), inspectorSecret: newSecret() };
  return {
    ...own,
    publish() {
      writeState(folder, () => {
        replaceFile(file, JSON.stringify(own), PRIVATE_FILE);
      });
    },
    remove() {
      for (const path of [file, leftover ?? file]) rmSync(path, { force: true, recursive: true });
    },
  };
}

/** The announcements of running inspectors. It never throws, because a tap must work without an inspector. */
export function readAnnouncements(home: string): Announcement[] {
  const folder = folderIn(home);
  return ownNamesIn(folder).flatMap((name) =>
    isStale(name) ? [] : (announcementAt(join(folder, name)) ?? []),
  );
}

function announcementAt(path: string): Announcement | undefined {
  if (!path.endsWith('.json')) return undefined;
  try {
    return announcement.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

function folderIn(home: string): string {
  return join(home, 'intercept');
}

function addressFor(folder: string, name: string): { address: string; leftover?: string } {
  if (process.platform === 'win32') return { address: `\\\\.\\pipe\\mcp-inspect-${name}` };
  const fits = (path: string): boolean => Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES;
  const address = join(folder, `${name}.sock`);
  if (fits(address)) return { address, leftover: address };
  const base = fits(join(tmpdir(), 'mcp-inspect-XXXXXX', 'tap.sock')) ? tmpdir() : '/tmp';
  // Only its owner can enter a folder that `mkdtemp` makes.
  const leftover = mkdtempSync(join(base, 'mcp-inspect-'));
  return { address: join(leftover, 'tap.sock'), leftover };
}

/** Removes what inspectors left behind when they were killed. */
function removeStaleFiles(folder: string): void {
  for (const name of ownNamesIn(folder).filter(isStale)) {
    const { address = '' } = announcementAt(join(folder, name)) ?? {};
    if (TEMPORARY_SOCKET.test(address)) removeTemporarySocket(address);
    rmSync(join(folder, name), { force: true });
  }
}

function removeTemporarySocket(address: string): void {
  try {
    rmSync(address, { force: true });
    rmdirSync(dirname(address));
  } catch {
    // The system has cleared its temporary files already.
  }
}

function ownNamesIn(folder: string): string[] {
  return namesIn(folder).filter((name) => FILE_NAME.test(name));
}

function isStale(name: string): boolean {
  try {
    return !process.kill(parseInt(name, 10), 0);
  } catch (error) {
    return codeOf(error) !== 'EPERM';
  }
}
