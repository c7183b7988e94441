import type { ReactElement, ReactNode } from 'react';

/** A link if the address is http(s), and otherwise only its text. */
export function ExternalLink({
  href,
  children,
}: {
  href: string | undefined;
  children: ReactNode;
}): ReactElement {
  if (href === undefined || !/^https?:\/\//i.test(href)) return <span>{children}</span>;
  return (
    <a
      href={href}
      title={href}
      target="_blank"
      rel="noreferrer noopener"
      className="text-accent underline"
    >
      {children}
    </a>
  );
}
