import { watchLaunchNotes } from '@/lib/problems/launch-note';
import type { Rule } from '@/lib/problems/rule';

export const noDecoratorMetadata: Rule = {
  id: 'no-decorator-metadata',
  severity: 'warning',
  message: 'The project needs decorator metadata, which tsx does not emit',
  fix: 'Build the project, and start the compiled file.',
  sources: [
    {
      title: 'esbuild, TypeScript caveats',
      url: 'https://esbuild.github.io/content-types/#no-type-system',
    },
  ],
  watch: watchLaunchNotes('no-decorator-metadata'),
};
