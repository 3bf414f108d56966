import type { ReactNode } from 'react';
import { changeView, useStore } from '../app/store.ts';
import { Choice } from '../controls/choice.tsx';
import { Empty } from '../controls/facts.tsx';

function useVariants() {
  const variants = Object.entries(useStore((state) => state.project?.document.variants) ?? {});
  const chosen = useStore((state) => state.view.variant);
  return {
    variants: variants.map(([name, { description }]) => ({ name, description: description ?? undefined })),
    current: chosen ?? variants[0]?.[0],
  };
}

const chooseVariant = (variant: string) => changeView({ variant });

export function Variants(): ReactNode {
  const { variants, current } = useVariants();
  if (variants.length === 0) return <Empty>This scene has no variants. Most of the examples have some.</Empty>;
  return (
    <ul className="panel choices" aria-label="Variants">
      {variants.map(({ name, description }) => (
        <Choice
          key={name}
          title={name}
          description={description}
          isCurrent={name === current}
          onChoose={() => chooseVariant(name)}
        />
      ))}
    </ul>
  );
}

export function VariantSwitcher(): ReactNode {
  const { variants, current } = useVariants();
  if (variants.length < 2) return null;
  return (
    <select aria-label="Variant" title="Variant" value={current} onChange={({ target }) => chooseVariant(target.value)}>
      {variants.map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
}
