import type { ReactNode } from 'react';

interface Props {
  title: string;
  description?: string;
  isCurrent: boolean;
  onChoose(): void;
}

const reveal = (item: HTMLElement | null): void => void item?.scrollIntoView({ block: 'nearest' });

/** An item of a `choices` list. */
export function Choice({ title, description, isCurrent, onChoose }: Props): ReactNode {
  return (
    <li ref={isCurrent ? reveal : undefined}>
      <button type="button" className="choice" aria-current={isCurrent} title={description} onClick={onChoose}>
        <span className="clip">{title}</span>
        {description && <small>{description}</small>}
      </button>
    </li>
  );
}
