import { FileDiff, GitFork, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../app/commands.ts';
import { changeView, useStore } from '../app/store.ts';
import { Choice } from '../controls/choice.tsx';
import { Empty } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { currentVariant } from '../project/index.ts';
import './variants.css';

function useVariants() {
  const variants = Object.entries(useStore((state) => state.project?.document.variants) ?? {});
  return { variants, current: useStore(currentVariant) };
}

export function Variants(): ReactNode {
  const { variants, current } = useVariants();
  const hasScene = useStore((state) => state.project !== undefined);
  const isAlone = variants.length < 2;
  return (
    <div className="panel">
      <div className="row variant-tools">
        <button type="button" className="button row" disabled={!hasScene} onClick={() => runCommand('fork-variant')}>
          <GitFork /> Fork
        </button>
        <span className="spacer" />
        <IconButton
          icon={FileDiff}
          label="Show differences"
          disabled={isAlone}
          onClick={() => runCommand('diff-variants')}
        />
        <IconButton
          icon={Pencil}
          label="Rename variant"
          disabled={!current}
          onClick={() => runCommand('rename-variant')}
        />
        <IconButton
          icon={Trash2}
          label="Delete variant"
          disabled={isAlone}
          onClick={() => runCommand('delete-variant')}
        />
      </div>
      {variants.length === 0 && <Empty>Fork the scene to try a change beside the original.</Empty>}
      <ul className="choices" aria-label="Variants">
        {variants.map(([name, { description }]) => (
          <Choice
            key={name}
            title={name}
            description={description ?? undefined}
            isCurrent={name === current}
            onChoose={() => changeView({ variant: name })}
          />
        ))}
      </ul>
    </div>
  );
}

export function VariantSwitcher(): ReactNode {
  const { variants, current } = useVariants();
  if (variants.length < 2) return null;
  return (
    <select
      className="variant-switcher"
      aria-label="Variant"
      title="Variant"
      value={current}
      onChange={({ target }) => changeView({ variant: target.value })}
    >
      {variants.map(([name]) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
