import { useEffect, useRef, useState } from 'react';
import { numberIn } from '@/components/state/address';
import { goTo, useRoute } from '@/components/state/route';
import { useEvent } from '@/components/state/trace-queries';
import type { CallState } from '@/lib/session/state';

export interface ShownCall {
  call: CallState | undefined;
  /** Stays the same while a resource is updated, so that its view keeps its scroll and focus. */
  viewKey: number | undefined;
  /** The address names a run that is not among the calls. */
  isRunMissing: boolean;
  /** Takes a call's id. */
  choose: (id: number) => void;
}

/** The call that the Result pane shows: the run that the address names, or else the latest. */
export function useShownCall(connection: string, calls: CallState[] | undefined): ShownCall {
  const { run } = useRoute(['run']);
  const chosen = calls?.find(({ id }) => id === numberIn(run));
  const asked = calls?.findLast((call) => !isUpdate(call));
  useLatestRunOnceAsked(calls && (asked?.id ?? null));

  // A template may have several subscriptions. Only updates of what was read last take its place.
  const latest =
    calls?.findLast(
      (call) =>
        call === asked ||
        (call.phase !== 'running' && (!asked || call.first.name === asked.first.name)),
    ) ?? calls?.at(-1);
  const wanted = chosen ?? latest;
  const isWantedUpdate = wanted !== undefined && isUpdate(wanted);
  const { isLoading } = useEvent(connection, isWantedUpdate ? wanted.last.answer : undefined);
  const [shown, show] = useState<{ id: number; viewKey: number }>();
  const continued = isWantedUpdate ? shown : undefined;
  if (wanted && wanted.id !== shown?.id && !(continued && isLoading))
    show({ id: wanted.id, viewKey: continued?.viewKey ?? wanted.id });

  return {
    call: calls?.find(({ id }) => id === shown?.id) ?? wanted,
    viewKey: shown?.viewKey,
    isRunMissing: run !== undefined && calls !== undefined && !chosen,
    choose: (id) => {
      goTo({ run: id === latest?.id ? undefined : String(id) });
    },
  };
}

/** Whether the call read a subscribed resource again, because the server said that it had changed. */
function isUpdate({ parent, isRerun, first }: CallState): boolean {
  return parent !== undefined && !isRerun && first.method === 'resources/read';
}

/** An earlier run stays chosen only until a new one starts. `asked` is undefined while loading. */
function useLatestRunOnceAsked(asked: number | null | undefined): void {
  const before = useRef(asked);
  useEffect(() => {
    if (before.current !== undefined && asked && asked !== before.current)
      goTo({ run: undefined }, { replace: true });
    before.current = asked;
  }, [asked]);
}
