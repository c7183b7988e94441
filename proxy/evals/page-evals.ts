import type { EvalsListing } from '@/lib/bridge/eval-contract';
import { readEval } from '@/lib/evals/read';
import { EvalsFile } from './evals-file';
import { listingOf } from './page-listing';

export class PageEvals {
  private readonly file: EvalsFile;

  constructor(path: string | undefined) {
    this.file = new EvalsFile(path);
  }

  listing(known: string | undefined): EvalsListing | null {
    return listingOf(this.file, known);
  }

  edit(change: { was?: string; text?: string }): void {
    const [was, item] = [change.was, change.text].map((text) =>
      text === undefined ? undefined : readEval(text),
    );
    this.file.edit({ was, item });
  }
}
