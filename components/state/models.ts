import { useQuery } from '@tanstack/react-query';
import type { KeyState, ModelsState } from '@/lib/bridge/model-contract';
import { ask } from './bridge';
import { KEY_STATES_KEY, MODELS_KEY } from './query-client';

const NOT_LOADED: ModelsState = { current: undefined, models: [] };

/** The current model and all that are set up. The proxy holds them, so every tab has the same. */
export function useModels(): ModelsState & { isLoading: boolean } {
  const { data = NOT_LOADED, isPending } = useQuery({
    queryKey: MODELS_KEY,
    queryFn: () => ask('models', {}),
    structuralSharing: true,
    gcTime: Infinity,
  });
  return { ...data, isLoading: isPending };
}

/** Where the key for an address comes from. Asking contacts no provider. */
export function useModelKey(baseUrl: string | undefined): KeyState | undefined {
  return useQuery({
    queryKey: [...KEY_STATES_KEY, baseUrl],
    queryFn: () => ask('modelKey', { baseUrl: baseUrl ?? '' }),
    enabled: baseUrl !== undefined,
  }).data;
}
