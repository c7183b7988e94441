import { createInterface } from 'node:readline';
import { clearStatus, tell } from '../terminal';

interface InputOptions {
  /** Earlier inputs, newest first, for the arrow keys. The new input is added. */
  history?: string[];
  /** Text that is there to be edited. */
  draft?: string;
  signal?: AbortSignal;
}

/** Reads a line at the terminal, or several that are pasted at once. Ctrl+D or the signal gives nothing. */
export function readInput(
  prompt: string,
  { history, draft = '', signal }: InputOptions,
): Promise<string | undefined> {
  clearStatus();
  const { stdin: input, stderr: output } = process;
  const reader = createInterface({ input, output, prompt, history, signal });
  const lines: string[] = [];
  let text: string | undefined;
  reader.on('SIGINT', () => {
    reader.close();
    process.emit('SIGINT', 'SIGINT');
  });
  reader.on('line', (line) => {
    lines.push(line);
    // The rest of a paste has been read by then. An unfinished last line waits for Enter.
    setImmediate(() => {
      if (reader.line !== '') return;
      text = lines.join('\n');
      reader.close();
    });
  });
  reader.prompt();
  reader.write(draft);
  return new Promise((resolve) => {
    reader.once('close', () => {
      if (text === undefined) tell('');
      resolve(text);
    });
  });
}
