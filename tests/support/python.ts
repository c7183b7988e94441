import { spawnSync } from 'node:child_process';

export const PYTHON = process.platform === 'win32' ? 'python' : 'python3';

export const hasPython = spawnSync(PYTHON, ['-c', 'import mcp.server.fastmcp']).status === 0;
export const NO_PYTHON = `Skipped: this test needs ${PYTHON} with the mcp package, 1.x (pip install "mcp<2").`;
