import { MAX_VARIANTS } from '../../engine/scene/document/read.ts';
import type { Variant } from '../../engine/scene/document/schema/document.ts';
import { variantNames } from '../../engine/scene/document/variants.ts';
import { freeName } from '../../engine/scene/shader-files.ts';
import { changeProject, currentVersion } from '../project/history.ts';
import { currentVariant, filesOfVariant, transact, unshareFiles } from '../project/index.ts';

/** What a scene without variants is called once it forks. */
export const FIRST_VARIANT = 'A';

function names(): string[] {
  const document = currentVersion()?.project.document;
  const listed = document ? variantNames(document) : [];
  return listed.length > 0 ? listed : [FIRST_VARIANT];
}

export function nameProblem(name: string, own?: string): string | undefined {
  if (!/\D/.test(name)) return 'A name needs more than digits.';
  return name !== own && names().includes(name) ? `There is a variant “${name}” already.` : undefined;
}

export const suggestName = (): string => freeName('B', (name) => names().includes(name), '');

function changeVariants(
  label: string,
  variant: string,
  change: (entries: [string, Variant][]) => [string, Variant][],
): void {
  changeProject(label, ({ project: { document } }) => {
    const entries = Object.entries(document.variants ?? {});
    const variants = Object.fromEntries(change(entries.length > 0 ? entries : [[FIRST_VARIANT, {}]]));
    return { document: { ...document, variants }, variant };
  });
}

/** The fork gets copies of the shaders at once, so that neither variant changes when the other is edited. */
export function forkVariant(name: string): void {
  if (names().length >= MAX_VARIANTS) throw new Error(`A scene can have ${MAX_VARIANTS} variants.`);
  const origin = currentVariant() ?? FIRST_VARIANT;
  transact(`Fork ${name}`, () => {
    changeVariants('Fork', name, (entries) => {
      const { description: _, ...patch } = new Map(entries).get(origin) as Variant;
      return [...entries, [name, patch]];
    });
    unshareFiles();
  });
}

export function renameVariant(name: string): void {
  const old = currentVariant() ?? FIRST_VARIANT;
  if (name === currentVariant()) return;
  changeVariants(`Rename ${old}`, name, (entries) =>
    entries.map(([each, patch]) => [each === old ? name : each, patch]),
  );
}

/** The shaders that only it used leave the project with it. Those on disk stay there. */
export function deleteVariant(): void {
  const name = currentVariant();
  const others = names().filter((each) => each !== name);
  if (name === undefined || others.length === 0) throw new Error('A scene keeps at least one variant.');
  transact(`Delete ${name}`, () => {
    changeProject('Delete', ({ project }) => {
      const unused = new Set(filesOfVariant(project, name));
      for (const file of others.flatMap((other) => filesOfVariant(project, other))) unused.delete(file);
      return { sources: Object.fromEntries(Object.entries(project.sources).filter(([file]) => !unused.has(file))) };
    });
    changeVariants('Delete', others[0], (entries) => entries.filter(([each]) => each !== name));
  });
}
