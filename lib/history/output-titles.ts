import { RecentMap } from '@/lib/recent-map';
import { label } from '@/lib/session/labels';
import { isOutput, type Row } from '@/lib/session/rows';
import { oneLine } from '@/lib/text/styled';
import { exceptionsIn, startsTraceback } from '@/lib/traceback/exceptions-in';
import { rowRange, type OutputSource } from './output';

const REMEMBERED_TITLES = 1000;
const SEARCHED_LINES = 1000;
const LINES_IN_TITLE = 5;
const MAX_READ_BYTES = 2000;

/** Names a folded row of output by its exception, or else by its first words. */
export class OutputTitles {
  private readonly titles = new RecentMap<string, string>(REMEMBERED_TITLES);

  constructor(private readonly source: OutputSource) {}

  withTitle(row: Row): Row {
    const { index, kind, burst } = row;
    if (!burst || !isOutput(kind)) return row;
    const key = `${index}+${burst.count}`;
    const name = this.titles.get(key) ?? this.titleOf(index, index + burst.count);
    this.titles.set(key, name);
    return { ...row, name };
  }

  private titleOf(start: number, end: number): string {
    const { rows } = this.source.history;
    const searched = rowRange(Math.max(start, end - SEARCHED_LINES), end);
    const names = searched.map((row) => rows.field(row, 'name'));
    const [exception] = names.some(startsTraceback)
      ? exceptionsIn(searched.map((row, offset) => this.wholeLine(row, names[offset] ?? '')))
      : [];
    return label(exception?.summary ?? firstWords(names));
  }

  /** The index holds the start of each line, so only a longer line is read from disk. */
  private wholeLine(row: number, name: string): string {
    const { rows } = this.source.history;
    if (!name.endsWith('…') || rows.field(row, 'size') > MAX_READ_BYTES) return name;
    const event = this.source.event(rows.field(row, 'event'));
    return 'raw' in event ? event.raw : name;
  }
}

/** Leaves out the boxes and rules of a banner. */
function firstWords(lines: string[]): string {
  return lines
    .filter((line) => /[\p{L}\d]/u.test(line))
    .slice(0, LINES_IN_TITLE)
    .map((line) => oneLine(line.replaceAll('│', ' ')))
    .join(' ↵ ');
}
