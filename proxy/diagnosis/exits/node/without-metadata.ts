import { typescriptNotes } from '@/proxy/launch/typescript-notes';
import type { ExitHint } from '../hint';

/** The errors of Nest, TypeORM and plain code when decorator metadata is missing. */
export const withoutMetadata: ExitHint = {
  pattern:
    /Cannot read properties of undefined|can't resolve dependencies|ColumnTypeUndefined|TypeInfo not known/,
  explain(_, { launch }) {
    const note = typescriptNotes(launch).find(({ rule }) => rule === 'no-decorator-metadata');
    return note && `${note.detail} ${note.fix}`;
  },
};
