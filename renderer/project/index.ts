export { currentVariant, type ResolvedDocument, resolvedDocument, setInVariant } from './document.ts';
export { endStep, redo, transact, undo } from './history.ts';
export { pathInScene } from './paths.ts';
export { save, saveAs } from './save.ts';
export {
  addSource,
  filesOfVariant,
  isEditable,
  setSource,
  sourceText,
  unshareFiles,
  variantsUsing,
} from './sources.ts';
