/**
 * A fault in what the user gave us or in the machine, as opposed to a bug of ours. Its message is shown as it stands,
 * so it names the file, the place and the cause.
 */
export class InputError extends Error {
  override name = 'InputError';
}
