/** `npm run test:long` adds tests that repeat others on more inputs, for which `npm test` has no time on two cores. */
export const IS_LONG = Boolean(process.env.RAYSCOPE_LONG);
