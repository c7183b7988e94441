import { create } from 'zustand';
import type { Input, Operation } from '@/lib/bridge/contract';
import { messageOf } from '@/lib/errors';
import { ask, UNREACHABLE, useBridge } from './bridge';

/** The latest error or success message that has no better place to be shown. */
export const useNotice = create<{ message?: string; isSuccess?: boolean }>(() => ({}));

useBridge.subscribe(({ link, notice }, previous) => {
  if (notice && notice !== previous.notice) showSuccess(notice.message);
  if (link === 'open' && useNotice.getState().message === UNREACHABLE) dismissNotice();
});

export function showNotice(error: unknown): void {
  useNotice.setState({ message: messageOf(error), isSuccess: false });
}

export function showSuccess(message: string): void {
  useNotice.setState({ message, isSuccess: true });
}

export function dismissNotice(): void {
  useNotice.setState({ message: undefined });
}

/** Sends an operation without waiting for its reply. An error is shown as a notice. */
export function dispatch<Name extends Operation>(operation: Name, input: Input<Name>): void {
  ask(operation, input).catch(showNotice);
}
