import { validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { expect, test } from 'vitest';
import config from '../../electron-builder.json';

const validate = (given) => validateConfiguration(given, { isEnabled: false });

test('electron-builder accepts the configuration, and would not accept a misspelt fuse', async () => {
  await validate(config);
  await expect(validate({ ...config, electronFuses: { runAsNod: false } })).rejects.toThrow(/electronFuses/);
});
