/** Gives the official Inspector a home of its own, and so none of the user's servers or secrets. */
export function officialEnvironment(home: string) {
  return {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    MCP_AUTO_OPEN_ENABLED: 'false',
    MCP_INSPECTOR_SECRET_STORE: 'memory',
  };
}
