/** `npm run test:long` adds the slow tests for which `npm test` has no time on two cores. */
export const IS_LONG = Boolean(process.env.RAYSCOPE_LONG);
