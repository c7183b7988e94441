import type { McpUiDisplayMode } from '@modelcontextprotocol/ext-apps/app-bridge';
import type { ReactElement, ReactNode } from 'react';
import { useTheme } from '@/components/state/theme';
import { t } from '@/lib/i18n/text';
import { DISPLAY_MODES, LOCALES, SIZES, useViewSettings, type ViewSettings } from './host-context';

interface Props {
  mode: McpUiDisplayMode;
  /** The modes that the view declares, if it declares any. */
  modes: McpUiDisplayMode[] | undefined;
  onMode: (mode: McpUiDisplayMode) => void;
  children: ReactNode;
}

export function ViewControls({ mode, modes, onMode, children }: Props): ReactElement {
  const pageTheme = useTheme();
  const { theme = pageTheme, locale = navigator.language, size } = useViewSettings();
  const change = useViewSettings.setState;
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-x-2.5 border-b bg-shade px-2.5 py-0.5">
      <Choice
        label={t`View theme`}
        value={theme}
        options={['light', 'dark']}
        titles={{ light: t`light`, dark: t`dark` }}
        onChange={(chosen) => {
          change({ theme: chosen === pageTheme ? undefined : chosen });
        }}
      />
      <Choice
        label={t`View locale`}
        value={locale}
        options={[...new Set([navigator.language, ...LOCALES])]}
        onChange={(chosen) => {
          change({ locale: chosen });
        }}
      />
      <Choice
        label={t`View size`}
        value={size}
        options={Object.keys(SIZES) as ViewSettings['size'][]}
        titles={{ Fit: t`Fit`, Phone: t`Phone`, Tablet: t`Tablet`, Desktop: t`Desktop` }}
        onChange={(chosen) => {
          change({ size: chosen });
        }}
      />
      <Choice
        label={t`Display mode`}
        value={mode}
        options={DISPLAY_MODES.filter(
          (known) => known === 'inline' || (modes?.includes(known) ?? true),
        )}
        onChange={onMode}
      />
      <div className="ml-auto flex gap-2.5">{children}</div>
    </div>
  );
}

function Choice<Option extends string>({
  label,
  value,
  options,
  titles,
  onChange,
}: {
  label: string;
  value: Option;
  options: Option[];
  /** Without these, each option is shown as the value that the view is sent. */
  titles?: Record<Option, string>;
  onChange: (option: Option) => void;
}): ReactElement {
  return (
    <select
      aria-label={label}
      title={label}
      className="field-sizing-content h-6 bg-shade text-[11px] text-muted hover:text-ink"
      value={value}
      onChange={({ target }) => {
        onChange(target.value as Option);
      }}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {titles?.[option] ?? option}
        </option>
      ))}
    </select>
  );
}
