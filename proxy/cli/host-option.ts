import type { Command } from 'commander';
import { HOST_PROFILES, profileNamed } from '@/lib/host-profiles';
import { msg } from '@/lib/i18n/text';

export function withHostOption(command: Command): Command {
  return command.option(
    '--as <host>',
    msg`give the model tools and results as this host does: ${HOST_PROFILES.map(({ id }) => id).join(', ')}`,
    (name) => profileNamed(name).id,
  );
}
