// Bundled in place of signal-exit, which the lock and atomic-write libraries use. Its signal handlers
// would keep a tap from dying by its server's signal, and make a file size limit (SIGXFSZ) fatal.
function onExit(cleanUp: () => void): () => void {
  process.on('exit', cleanUp);
  return () => process.off('exit', cleanUp);
}

/** Version 3 exports the function itself, and version 4 an object that has it. */
const signalExit = Object.assign(onExit, { onExit });
export { signalExit as 'module.exports' };
