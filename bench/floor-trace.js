// The floor for reading a trace: it parses each line and its frame, and keeps nothing.
import { createReadStream } from 'node:fs';

let unfinished = '';
for await (const chunk of createReadStream(process.argv[2], 'utf8')) {
  const lines = (unfinished + chunk).split('\n');
  unfinished = lines.pop();
  for (const line of lines) {
    const event = JSON.parse(line);
    if (event.kind === 'frame') JSON.parse(event.raw);
  }
}
