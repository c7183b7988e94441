import fc from 'fast-check';

// Fixed, so that a run is repeatable. To explore, set PROPERTY_SEED and PROPERTY_RUNS.
fc.configureGlobal({
  seed: Number(process.env.PROPERTY_SEED ?? 6274),
  numRuns: Number(process.env.PROPERTY_RUNS ?? 300),
});
