import { create } from 'zustand';

export const useIsDialogOpen = create<boolean>(() => false);

export function openBreakpoints(): void {
  useIsDialogOpen.setState(true, true);
}

export function closeBreakpoints(): void {
  useIsDialogOpen.setState(false, true);
}
