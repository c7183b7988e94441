import type { ReactElement, ReactNode } from 'react';

export function Labelled({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): ReactElement {
  return (
    <label className="block min-w-0 flex-1 space-y-1">
      <span className="block text-xs text-muted">{label}</span>
      {children}
    </label>
  );
}
