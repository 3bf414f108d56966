#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { description, version } from '../../package.json' with { type: 'json' };
import { register as adapters } from './adapters.ts';
import { register as check } from './check.ts';
import { register as compare } from './compare.ts';
import { register as info } from './info.ts';
import { register as inspect } from './inspect.ts';
import { register as merge } from './merge.ts';
import { register as open } from './open.ts';
import { register as render } from './render.ts';
import { register as serve } from './serve.ts';
import { printJson, say } from './support/terminal.ts';
import { register as trace } from './trace.ts';

const program = new Command('rayscope').description(description).version(version).exitOverride();
for (const register of [render, merge, trace, inspect, compare, info, check, adapters, serve, open]) register(program);

let json = false;
program.hook('preAction', (_, command) => {
  json = command.opts().json === true;
});

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  if (!(error instanceof InputError)) throw error;
  say(error.message);
  if (json) printJson({ error: error.message });
  process.exitCode = 1;
});
