import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../controls/format.ts';

interface Props {
  total: number;
  value: string;
  onChange(value: string): void;
}

export function SearchField({ total, value, onChange }: Props): ReactNode {
  return (
    <label className="search row">
      <Search />
      <input
        aria-label="Search objects"
        placeholder={`Search ${count(total, 'object')}`}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={({ key }) => key === 'Escape' && onChange('')}
      />
    </label>
  );
}
