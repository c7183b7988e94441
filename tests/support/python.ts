// The global set-up installs these interpreters, if the machine has Python.

/** It has version 1 of the mcp package, and is also the first Python on PATH. */
export const PYTHON = process.env.TEST_PYTHON_MCP_1;
/** It has version 2 of the mcp package, the first that speaks 2026-07-28. */
export const MODERN_PYTHON = process.env.TEST_PYTHON_MCP_2;

export const hasPython = PYTHON !== undefined;
export const NO_PYTHON = 'Skipped: this test needs Python 3.11 or later, with its venv module.';
