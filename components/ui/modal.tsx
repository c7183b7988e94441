import { useEffect, useRef, type ReactElement, type ReactNode, type RefObject } from 'react';
import { useReturnFocus } from './use-return-focus';

interface Props {
  label: string;
  onClose: () => void;
  ref?: RefObject<HTMLDialogElement | null>;
  children: ReactNode;
}

/** Open for as long as it is rendered. Escape and a click outside close it. */
export function Modal({ label, onClose, ref, children }: Props): ReactElement {
  const own = useRef<HTMLDialogElement>(null);
  const dialog = ref ?? own;
  useReturnFocus();
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.focus();
  }, [dialog]);
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      className="mx-auto mt-[12vh] max-h-[86vh] small:mt-[3vh] small:max-h-[94vh] w-[38rem] rounded-lg border border-edge bg-page text-ink shadow-xl backdrop:bg-[light-dark(#00000040,#00000099)]"
      onClose={() => {
        onClose();
      }}
      onMouseDown={({ target, currentTarget }) => {
        if (target === currentTarget) currentTarget.close();
      }}
    >
      {children}
    </dialog>
  );
}
