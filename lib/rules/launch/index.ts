import type { Rule } from '@/lib/problems/rule';
import { needsLauncher } from './needs-launcher';
import { noDecoratorMetadata } from './no-decorator-metadata';

export const LAUNCH_RULES: Rule[] = [needsLauncher, noDecoratorMetadata];
