import type { McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge';

const both = (light: string, dark: string): string => `light-dark(${light}, ${dark})`;

const INK = both('#1a1d24', '#e4e7ec');
const PAPER = both('#ffffff', '#15171c');
const MUTED = both('#5d6575', '#9ca4b3');
const FAINT = both('#8a91a0', '#6f7787');
const SHADE = both('#f7f8fa', '#1b1e24');
const CHIP = both('#eef0f3', '#272b33');
const LINE = both('#e3e5ea', '#2c313a');
const EDGE = both('#cdd1d9', '#414753');

/** For each name, the colour of a background, of text, and of a border or a focus ring. */
const COLORS = {
  primary: [PAPER, INK, EDGE],
  secondary: [SHADE, MUTED, LINE],
  tertiary: [CHIP, FAINT, CHIP],
  inverse: [INK, PAPER, INK],
  ghost: ['transparent', MUTED, 'transparent'],
  disabled: [CHIP, FAINT, LINE],
  info: tone(both('#eef0ff', '#252a47'), both('#4f46e5', '#a5acfb')),
  danger: tone(both('#fef3f2', '#2e1c1f'), both('#c02020', '#f88d8d')),
  success: tone(both('#effaf2', '#17291e'), both('#14773a', '#5fd38a')),
  warning: tone(both('#fff9ec', '#2b2417'), both('#935506', '#edb65c')),
};
const WITHOUT_RING = ['tertiary', 'ghost', 'disabled'];

function tone(wash: string, strong: string): string[] {
  return [wash, strong, strong];
}

/** Every colour of the specification, since a view's own fallbacks would clash with a part of them. */
export const STYLE_VARIABLES = {
  ...Object.fromEntries(
    Object.entries(COLORS).flatMap(([name, [background, text, border]]) => [
      [`--color-background-${name}`, background],
      [`--color-text-${name}`, text],
      [`--color-border-${name}`, border],
      ...(WITHOUT_RING.includes(name) ? [] : [[`--color-ring-${name}`, border]]),
    ]),
  ),
  '--font-sans': "system-ui, 'PingFang SC', 'Microsoft YaHei', sans-serif",
  '--font-mono': `ui-monospace, Consolas, 'PingFang SC', 'Microsoft YaHei', monospace`,
} as McpUiStyles;
