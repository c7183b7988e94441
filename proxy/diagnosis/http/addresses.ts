import { isLoopbackHost } from '@/lib/target/loopback';

const PRIVATE_HOST =
  /^(?:0\.0\.0\.0|(?:10\.\d+|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+|[\w-]+|.+\.(?:local|internal|svc))$/;

/** Whether the host is loopback, a private address, or a name on an internal network. */
export function isInternal({ hostname }: URL): boolean {
  return isLoopbackHost(hostname) || PRIVATE_HOST.test(hostname);
}

/** The prefixes that a proxy may have stripped from this path, longest first. */
export function prefixesOf(pathname: string): string[] {
  const parent = pathname.replace(/\/[^/]*\/?$/, '');
  return parent === '' ? [] : [parent, ...prefixesOf(parent)];
}

/** Whether a path that a server gave is safe to put into code that the user will copy. */
export function isPlainPath(path: string): boolean {
  return /^[\w./%~-]*$/.test(path);
}
