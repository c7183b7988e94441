import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { ItemMark, ItemRef, Problem, ProblemGroup } from '@/lib/problems/problem';
import { mapLists, type ListKind } from '@/lib/protocol/lists';
import { ask } from './bridge';
import { problemsKey } from './query-client';

const NONE: Problem[] = [];

export function useProblemGroups(connection: string): ProblemGroup[] | undefined {
  return useQuery({
    queryKey: [...problemsKey(connection), 'groups'],
    queryFn: () => ask('problemGroups', { connection }),
    structuralSharing: true,
  }).data;
}

export function useProblemsOfRule(connection: string, rule: string, count: number): Problem[] {
  const { data = NONE } = useQuery({
    queryKey: [...problemsKey(connection), 'rule', rule, count],
    queryFn: () => ask('problemsOfRule', { connection, rule, count }),
    placeholderData: keepPreviousData,
    structuralSharing: true,
  });
  return data;
}

export function useProblemsOfRow(connection: string, index: number | undefined): Problem[] {
  const { data = NONE } = useQuery({
    queryKey: [...problemsKey(connection), 'row', index],
    queryFn: index === undefined ? skipToken : () => ask('problemsOfRow', { connection, index }),
    structuralSharing: true,
  });
  return data;
}

export function useProblemsOfItem(connection: string, { kind, address }: ItemRef): Problem[] {
  const { data = NONE } = useQuery({
    queryKey: [...problemsKey(connection), 'item', kind, address],
    queryFn: () => ask('problemsOfItem', { connection, kind, address }),
    structuralSharing: true,
  });
  return data;
}

export function useProblemsOfView(connection: string, uri: string): Problem[] {
  const { data = NONE } = useQuery({
    queryKey: [...problemsKey(connection), 'view', uri],
    queryFn: () => ask('problemsOfView', { connection, uri }),
    structuralSharing: true,
  });
  return data;
}

/** The maps are keyed by each item's address. */
export function useItemMarks(
  connection: string,
): Record<ListKind, Map<string, ItemMark>> | undefined {
  return useQuery({
    queryKey: [...problemsKey(connection), 'marks'],
    async queryFn() {
      const marks = await ask('itemMarks', { connection });
      return mapLists((kind) => new Map(marks[kind]));
    },
  }).data;
}
