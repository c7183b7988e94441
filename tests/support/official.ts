/**
 * How to run the official Inspector whose launcher OFFICIAL_INSPECTOR names, on OFFICIAL_NODE. It
 * gets a home of its own, and so none of the user's servers or secrets.
 */
export function officialInspector(home: string) {
  return {
    command: process.env.OFFICIAL_NODE ?? process.execPath,
    words: [process.env.OFFICIAL_INSPECTOR ?? ''],
    env: {
      ...process.env,
      HOME: home,
      USERPROFILE: home,
      MCP_AUTO_OPEN_ENABLED: 'false',
      MCP_INSPECTOR_SECRET_STORE: 'memory',
    },
  };
}
