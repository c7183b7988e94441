/** Whether pasted text is a config or a piece of one. A command may begin with a quote too. */
export function looksLikeConfig(text: string): boolean {
  return /^[^\S\r\n]*(?:\{|"[^"]*"\s*:|\/\/\s|\/\*|\[mcp_servers\b)/m.test(text);
}
