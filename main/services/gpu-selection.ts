import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';
import { GPU_CHOICES, type GpuChoice, type GpuStatus } from '../../preload/host.ts';
import { JsonFile } from './home.ts';

const stored = z.object({
  choice: z.enum(GPU_CHOICES),
  /** Set from the launch until the page has a device. A launch that finds it set follows one that failed. */
  isUnproven: z.boolean().optional(),
});

/** The remembered choice of GPU. One that does not start is given up, so no choice can lock the user out. */
export class GpuSelection {
  readonly #file: JsonFile<z.infer<typeof stored>>;
  #inUse: GpuChoice = 'automatic';
  #failed?: GpuChoice;
  #isOnTrial = false;

  constructor(home: string) {
    this.#file = new JsonFile(join(home, 'gpu.json'), stored, { choice: 'automatic' });
  }

  get status(): GpuStatus {
    return { inUse: this.#inUse, chosen: this.#file.read().choice, failed: this.#failed };
  }

  /** Returns the choice to launch with. */
  launch(): GpuChoice {
    const { choice, isUnproven } = this.#file.read();
    this.#failed = isUnproven ? choice : undefined;
    this.#inUse = isUnproven ? 'automatic' : choice;
    this.#isOnTrial = this.#inUse !== 'automatic';
    if (choice !== 'automatic') this.#file.write({ choice: this.#inUse, isUnproven: this.#isOnTrial });
    return this.#inUse;
  }

  choose(choice: GpuChoice): void {
    this.#isOnTrial = false;
    if (!this.#file.write({ choice })) throw new InputError('The choice of GPU could not be saved.');
  }

  report(hasStarted: boolean): void {
    if (hasStarted && !this.#isOnTrial) return;
    this.#isOnTrial = false;
    const isWritten = this.#file.write({ choice: this.#inUse, isUnproven: !hasStarted });
    // Unless a failure is on disk, the relaunch that follows would fail the same way, for ever.
    if (!isWritten && !hasStarted) throw new InputError('The chosen GPU did not start, and could not be given up.');
  }
}
