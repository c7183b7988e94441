import type { ReactElement, ReactNode } from 'react';
import { isWebAddress } from '@/lib/text/web-address';
import { Visible } from './visible';

/** A link if the address is http(s), and otherwise only its text. */
export function ExternalLink({
  href,
  children,
}: {
  href: string | undefined;
  children: ReactNode;
}): ReactElement {
  if (href === undefined || !isWebAddress(href))
    return (
      <span>
        <Visible>{children}</Visible>
      </span>
    );
  return (
    <a
      href={href}
      title={href}
      target="_blank"
      rel="noreferrer noopener"
      className="text-accent underline"
    >
      <Visible>{children}</Visible>
    </a>
  );
}
