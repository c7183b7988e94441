import { spawnSync } from 'node:child_process';

const python = process.platform === 'win32' ? 'python' : 'python3';

export const hasPython = spawnSync(python, ['-c', 'import mcp.server.fastmcp']).status === 0;
export const NO_PYTHON = `Skipped: this test needs ${python} with the mcp package, 1.x (pip install "mcp<2").`;
