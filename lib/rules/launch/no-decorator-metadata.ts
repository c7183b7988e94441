import { msg } from '@/lib/i18n/text';
import { watchLaunchNotes } from '@/lib/problems/launch-note';
import type { Rule } from '@/lib/problems/rule';

export const noDecoratorMetadata: Rule = {
  id: 'no-decorator-metadata',
  severity: 'warning',
  message: msg`The project needs decorator metadata, which tsx does not emit`,
  fix: msg`Build the project, and start the compiled file.`,
  sources: [
    {
      title: msg`esbuild, TypeScript caveats`,
      url: 'https://esbuild.github.io/content-types/#no-type-system',
    },
  ],
  watch: watchLaunchNotes('no-decorator-metadata'),
};
