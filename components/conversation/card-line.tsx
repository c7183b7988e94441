import type { ReactElement, ReactNode } from 'react';

export function CardLine({
  label,
  children,
}: {
  label: string;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="flex gap-x-2 narrow:flex-col">
      <span className="w-32 shrink-0 text-[11px] leading-5 text-muted">{label}</span>
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}
