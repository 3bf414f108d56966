import type { ReactNode } from 'react';

interface Props {
  title: string;
  description?: string;
  isCurrent: boolean;
  onChoose(): void;
}

/** An item of a `choices` list. */
export function Choice({ title, description, isCurrent, onChoose }: Props): ReactNode {
  return (
    <li>
      <button type="button" className="choice" aria-current={isCurrent} title={description} onClick={onChoose}>
        <span className="clip">{title}</span>
        {description && <small>{description}</small>}
      </button>
    </li>
  );
}
