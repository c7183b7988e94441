/** The words that make a shell change to a folder, and then run the command that follows them. */
export function shellInFolder(folder: string, isWindows: boolean): [string, ...string[]] {
  return isWindows
    ? ['cmd', '/c', 'cd', '/d', folder, '&&']
    : ['/bin/sh', '-c', 'cd "$0" && exec "$@"', folder];
}
