import type { McpUiDisplayMode, McpUiHostContext } from '@modelcontextprotocol/ext-apps/app-bridge';
import { create } from 'zustand';
import { STYLE_VARIABLES } from './style-variables';

/** An inline view that asks for more height scrolls inside. */
export const MAX_HEIGHT = 2000;

export const DISPLAY_MODES: McpUiDisplayMode[] = ['inline', 'fullscreen', 'pip'];

/** Without a size, a view has the width of its pane, and the height that it asks for. */
export const SIZES = {
  Fit: undefined,
  Phone: { width: 375, height: 667 },
  Tablet: { width: 768, height: 1024 },
  Desktop: { width: 1280, height: 720 },
};

export const LOCALES = [
  'en-US',
  'zh-CN',
  'zh-TW',
  'ja-JP',
  'ko-KR',
  'de-DE',
  'fr-FR',
  'es-ES',
  'ar-SA',
];

export interface ViewSettings {
  /** By default, that of the page. */
  theme?: 'light' | 'dark';
  /** By default, that of the browser. */
  locale?: string;
  size: keyof typeof SIZES;
}

/** They apply to every view, so that they outlast a new run and a save. */
export const useViewSettings = create<ViewSettings>(() => ({ size: 'Fit' }));

interface Surroundings extends Required<ViewSettings> {
  mode: McpUiDisplayMode;
  /** The size of the element around the frame. */
  room: { width: number; height: number };
}

export function hostContextOf({ theme, locale, size, mode, room }: Surroundings): McpUiHostContext {
  const fixed = SIZES[size];
  const isTouch = size === 'Phone' || size === 'Tablet';
  return {
    theme,
    styles: { variables: STYLE_VARIABLES },
    locale,
    displayMode: mode,
    availableDisplayModes: DISPLAY_MODES,
    containerDimensions:
      fixed ?? (mode === 'inline' ? { width: room.width, maxHeight: MAX_HEIGHT } : room),
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    userAgent: 'mcp-inspect',
    platform: isTouch ? 'mobile' : 'web',
    deviceCapabilities: { touch: isTouch, hover: !isTouch },
  };
}
