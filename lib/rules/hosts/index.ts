import type { Rule } from '@/lib/problems/rule';
import { hostArrayItems } from './host-array-items';
import { hostConfigEntry } from './host-config-entry';
import { hostDescriptionLength } from './host-description-length';
import { hostGeminiKeywords } from './host-gemini-keywords';
import { hostNameCharacters } from './host-name-characters';
import { hostNameCollision } from './host-name-collision';
import { hostNameLength } from './host-name-length';
import { hostPropertyKey } from './host-property-key';
import { hostRootSchema } from './host-root-schema';
import { hostSlowStart } from './host-slow-start';
import { hostTextDiffers } from './host-text-differs';
import { hostToolCount } from './host-tool-count';
import { hostWorkingFolder } from './host-working-folder';

export const HOST_RULES: Rule[] = [
  hostNameCharacters,
  hostNameCollision,
  hostNameLength,
  hostRootSchema,
  hostPropertyKey,
  hostDescriptionLength,
  hostToolCount,
  hostArrayItems,
  hostGeminiKeywords,
  hostConfigEntry,
  hostWorkingFolder,
  hostTextDiffers,
  hostSlowStart,
];
