// Ways to follow a diagnosis's fix to the letter.
import { readFileSync, writeFileSync } from 'node:fs';
import { splitCommandLine } from '@/lib/target/command-line';

/** The variable that a fix says to set, as an environment. */
export function variableIn(fix: string) {
  const [, name, value] = /(?:-e "?|set |with )([A-Z_]+)=(.+?)"?$/m.exec(fix);
  return { [name]: value };
}

/** The words of the command that a fix ends with. */
export const commandIn = (fix: string) => splitCommandLine(/run: (.+)$/m.exec(fix)[1]);

export function rewrite(file: string, change: (text: string) => string) {
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}
