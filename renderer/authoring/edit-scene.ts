import { setVariantField } from '../../engine/scene/document/edit-variant.ts';
import { type Sections, sections } from '../../engine/scene/document/schema/document.ts';
import { resolveVariant } from '../../engine/scene/document/variants.ts';
import { useStore } from '../app/store.ts';
import { changeProject } from '../project/history.ts';
import { type Change, type Outcome, setFields } from './fields.ts';
import { type ItemFields, setAtTime } from './keyframes.ts';

const SECTIONS = Object.keys(sections.shape) as (keyof Sections)[];

/** Edits the scene as the variant in view sees it. Outside a gesture or a transaction, this is one undo step. */
export function editScene(label: string, edit: (scene: Sections) => Sections | Outcome): void {
  changeProject(label, ({ project, variant, selection }) => {
    const before = resolveVariant(project.document, variant);
    const result = edit(before);
    const outcome = 'selection' in result ? result : { scene: result, selection };
    const document = SECTIONS.filter((section) => outcome.scene[section] !== before[section]).reduce(
      (edited, section) => setVariantField(edited, variant, [section], outcome.scene[section]),
      project.document,
    );
    return { document, selection: outcome.selection };
  });
}

export function editFields(label: string, changes: readonly Change[]): void {
  editScene(label, (scene) => setFields(scene, changes));
}

/** A field that has keyframes gets a key at the time in view. */
export function setItemFields(label: string, items: readonly ItemFields[]): void {
  editScene(label, (scene) => setAtTime(scene, items, useStore.getState().view.time));
}
