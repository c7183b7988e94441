import type { ReactElement } from 'react';
import type { QuickAction } from './use-quick-actions';

/** These are for the pointer. The keyboard has the same actions in the selected row's menu. */
export function RowButtons({ actions }: { actions: QuickAction[] }): ReactElement {
  return (
    <div className="flex w-10 shrink-0 justify-end">
      {actions.map(({ label, Icon, isOn, run }) => (
        <button
          key={label}
          type="button"
          tabIndex={-1}
          aria-label={label}
          title={label}
          className="flex size-5 items-center justify-center text-muted hover:text-accent"
          onClick={(event) => {
            event.stopPropagation();
            run();
          }}
        >
          <Icon size={13} fill={isOn ? 'currentColor' : 'none'} />
        </button>
      ))}
    </div>
  );
}
