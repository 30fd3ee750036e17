import fc from "fast-check";

// The same cases on every run, so that a property test is never flaky.
fc.configureGlobal({ seed: 1974 });
