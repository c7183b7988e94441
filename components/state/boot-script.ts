export const TOKEN_KEY = 'mcp-inspect.token';
export const THEME_KEY = 'mcp-inspect.theme';

/**
 * Runs before anything else: the theme must be set before the first paint, and the token must leave
 * the address before the router copies it into the browser's history.
 */
export const BOOT_SCRIPT = `
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (token === null) return false;
  localStorage.setItem('${TOKEN_KEY}', token);
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}
takeToken();
addEventListener('hashchange', () => takeToken() && location.reload());
document.documentElement.dataset.theme = localStorage.getItem('${THEME_KEY}') ?? '';
`;
