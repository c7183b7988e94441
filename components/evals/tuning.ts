import { create } from 'zustand';
import type { DescriptionOverride } from '@/lib/evals/report';
import { at, stringAt } from '@/lib/json/value';
import type { Item } from '@/lib/protocol/items';

/** A tool's description, or that of one of its arguments. */
export type TuningTarget = Omit<DescriptionOverride, 'description'>;

interface TuningDialog {
  /** Set while the dialog is open. */
  target?: TuningTarget;
  /** By connection, the texts that are not applied yet. Escape or a stray click must not lose them. */
  typed: Partial<Record<string, DescriptionOverride[]>>;
}

export const useTuningDialog = create<TuningDialog>(() => ({ typed: {} }));

export function setTyped(connection: string, texts: DescriptionOverride[]): void {
  useTuningDialog.setState(({ typed }) => ({ typed: { ...typed, [connection]: texts } }));
}

export function startTuning(target: TuningTarget): void {
  useTuningDialog.setState({ target });
}

export function endTuning(): void {
  useTuningDialog.setState({ target: undefined });
}

export function nameOfTarget({ tool, argument }: TuningTarget): string {
  return argument === undefined ? tool : `${tool}.${argument}`;
}

/** Empty if the server gives no description, and undefined if it has no such tool or argument. */
export function ownDescription(
  tools: Item[],
  { tool, argument }: TuningTarget,
): string | undefined {
  const definition = tools.find(({ address }) => address === tool)?.definition;
  const described =
    argument === undefined ? definition : at(definition, 'inputSchema', 'properties', argument);
  return described === undefined ? undefined : (stringAt(described, 'description') ?? '');
}
