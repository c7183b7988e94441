export const MENU = 'z-30 max-w-xl rounded-md border bg-page p-1 shadow-lg';
export const MENU_ITEM =
  'flex h-7 cursor-pointer items-center gap-1.5 rounded px-2 outline-none data-highlighted:bg-selected aria-checked:font-semibold aria-checked:text-accent';
