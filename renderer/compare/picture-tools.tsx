import { ArrowLeftRight, Columns2, Diff, FileImage, type LucideIcon, SquareSplitHorizontal, Zap } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { type CompareState, chooseSource, listVariants, MODES, nameOf, SIDES, useCompare } from './state.ts';

const ICONS: Record<CompareState['mode'], LucideIcon> = {
  side: Columns2,
  wipe: SquareSplitHorizontal,
  flicker: Zap,
  difference: Diff,
};

export function PictureTools(): ReactNode {
  const mode = useCompare((state) => state.mode);
  const isAlone = useCompare((state) => state.sources.length < 2);
  return (
    <div className="row picture-tools">
      <SourceChooser side={0} />
      <IconButton
        icon={ArrowLeftRight}
        label="Swap A and B"
        disabled={isAlone}
        onClick={() => useCompare.setState(({ sources }) => ({ sources: sources.toReversed() }))}
      />
      <SourceChooser side={1} />
      <span className="spacer" />
      {(Object.keys(MODES) as CompareState['mode'][]).map((each) => {
        const Icon = ICONS[each];
        return (
          <button
            key={each}
            type="button"
            className="row mode"
            title={MODES[each]}
            aria-label={MODES[each]}
            aria-pressed={each === mode}
            disabled={isAlone}
            onClick={() => useCompare.setState({ mode: each })}
          >
            <Icon /> <span>{MODES[each]}</span>
          </button>
        );
      })}
    </div>
  );
}

function SourceChooser({ side }: { side: number }): ReactNode {
  const source = useCompare((state) => state.sources.at(side));
  const names = useStore(useShallow(listVariants));
  const fileInput = useRef<HTMLInputElement>(null);
  const choices = names.length > 0 ? names.map((variant) => ({ variant })) : [{ variant: undefined }];
  const chosen = choices.findIndex(({ variant }) => source && 'variant' in source && source.variant === variant);
  function chooseFile({ target }: ChangeEvent<HTMLInputElement>): void {
    const image = target.files?.[0];
    if (image) chooseSource(side, { image, id: crypto.randomUUID() });
    // Or choosing the same file again, once it has been rewritten, would be no change.
    target.value = '';
  }
  return (
    <>
      <b>{SIDES[side]}</b>
      <select
        aria-label={`Side ${SIDES[side]}`}
        value={chosen}
        onChange={({ target }) => chooseSource(side, choices[Number(target.value)])}
      >
        {chosen < 0 && <option value={chosen}>{source ? nameOf(source) : 'Nothing'}</option>}
        {choices.map((choice, i) => (
          <option key={nameOf(choice)} value={i}>
            {nameOf(choice)}
          </option>
        ))}
      </select>
      <IconButton
        icon={FileImage}
        label={`Use an image file as ${SIDES[side]}`}
        onClick={() => fileInput.current?.click()}
      />
      <input ref={fileInput} type="file" hidden accept=".png,.jpg,.jpeg,.webp,.exr,.pfm" onChange={chooseFile} />
    </>
  );
}
