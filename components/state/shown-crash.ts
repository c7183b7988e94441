import { useLayoutEffect } from 'react';
import { create } from 'zustand';
import type { Diagnosis } from '@/lib/diagnosis';

const useShownCrash = create<{ text?: string }>(() => ({}));

/** Says that Result explains this crash, so that the connection's notice need not repeat it. */
export function useShowsCrash(diagnosis: Diagnosis): void {
  const text = textOf(diagnosis);
  useLayoutEffect(() => {
    useShownCrash.setState({ text });
    return () => {
      useShownCrash.setState({ text: undefined });
    };
  }, [text]);
}

export function useIsShownInResult(diagnosis: Diagnosis | undefined): boolean {
  return useShownCrash(({ text }) => diagnosis !== undefined && text === textOf(diagnosis));
}

function textOf({ cause, evidence }: Diagnosis): string {
  return [cause, ...evidence].join('\n');
}
