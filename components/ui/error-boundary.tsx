import { Component, type ReactNode } from 'react';
import { messageOf } from '@/lib/errors';
import { localize, t } from '@/lib/i18n/text';
import { Button } from './button';
import { Callout } from './callout';

/** Keeps a rendering error in one pane from blanking the page. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <Callout tone="bad" title={t`mcp-inspect could not show this.`} className="m-3">
        <p>{localize(this.state.message)}</p>
        <Button
          onClick={() => {
            this.setState({ message: undefined });
          }}
        >
          {t`Try again`}
        </Button>
      </Callout>
    );
  }
}
