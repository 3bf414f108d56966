import { ChevronRight, Route } from 'lucide-react';
import { type CSSProperties, type ReactNode, useState } from 'react';
import { formatValue } from '../../engine/inspect/format.ts';
import type { Value } from '../../engine/scene/scene.ts';
import { Swatch } from '../controls/facts.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { type Field, isColor, isSameValue, partsOf, valueAt } from './fields.ts';
import { useDebug } from './state.ts';

/** Longer arrays start closed. */
const MAX_OPEN_PARTS = 8;

/** A scalar or a vector. Its tooltip has every digit. */
export function ValueText({ field, value }: { field?: Field; value: Value }): ReactNode {
  const parts = [value].flat();
  const isBroken = parts.some((part) => typeof part === 'number' && !Number.isFinite(part));
  const exact = parts.map((part) => (typeof part === 'number' && !Number.isInteger(part) ? part.toPrecision(9) : part));
  return (
    <span
      className={isBroken ? 'value error' : 'value'}
      title={typeof parts[0] === 'object' ? undefined : exact.join(', ')}
    >
      {field && isColor(field, value) && <Swatch color={value} />}
      {formatValue(value)}
    </span>
  );
}

interface Props {
  field: Field;
  /** The whole value, of which `field` is a part. */
  before: Value;
  /** Null where it is not known. Left out, there is one column. */
  after?: Value | null;
  /** The payload's type, where its fields can be followed. */
  payload?: string;
  level?: number;
}

/** A struct's fields, or the one row of any other value. */
export function ValueRows(props: Props): ReactNode {
  const { field, before } = props;
  const fields = field.type.fields ? partsOf(field, before) : [field];
  return fields.map((each) => <FieldRows key={each.name} {...props} field={each} />);
}

export function FieldRows(props: Props): ReactNode {
  const { field, payload, level = 0 } = props;
  const before = valueAt(props.before, field);
  const after = props.after === undefined || props.after === null ? props.after : valueAt(props.after, field);
  const parts = partsOf(field, before);
  const [isOpen, setOpen] = useState(field.type.fields !== undefined || parts.length <= MAX_OPEN_PARTS);
  const isChanged = after !== undefined && after !== null && !isSameValue(before, after);
  const isFollowed = useDebug(({ followed }) => followed?.payload === payload && followed?.field.path === field.path);
  const name = (
    <>
      <span className="field-name" title={field.path}>
        {field.name}
      </span>{' '}
      <small className="muted">{field.type.name}</small>
      {isChanged && <span className="change-mark" role="img" aria-label="changed" title="Changed" />}
    </>
  );
  return (
    <>
      <tr className={isChanged ? 'changed' : undefined}>
        <th
          scope="row"
          style={{ '--level': level } as CSSProperties}
          colSpan={parts.length > 0 ? (after === undefined ? 2 : 3) : 1}
        >
          {parts.length === 0 ? (
            name
          ) : (
            <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              <span className="twisty">
                <ChevronRight />
              </span>
              {name}
            </button>
          )}
        </th>
        {parts.length === 0 && (
          <td>
            <ValueText field={field} value={before} />
          </td>
        )}
        {parts.length === 0 && after !== undefined && (
          <td className="after">{after === null ? '–' : <ValueText field={field} value={after} />}</td>
        )}
        {payload !== undefined && (
          <td className="follow">
            <IconButton
              icon={Route}
              label={`Follow ${field.path}`}
              aria-pressed={isFollowed}
              onClick={() => useDebug.setState({ followed: isFollowed ? undefined : { payload, field } })}
            />
          </td>
        )}
      </tr>
      {isOpen && parts.map((part) => <FieldRows key={part.name} {...props} field={part} level={level + 1} />)}
    </>
  );
}
