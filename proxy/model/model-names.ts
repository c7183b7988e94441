import type { ModelNames } from '@/lib/bridge/model-contract';
import type { ModelChoice } from '@/lib/model/choice';
import type { ModelKey } from './model-client';

export function fetchModelNames(
  _address: Pick<ModelChoice, 'baseUrl' | 'api'>,
  _key: ModelKey | undefined,
): ModelNames {
  return { names: [] };
}
