import { Dialog } from '@base-ui/react/dialog';
import { ArrowRight, X } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { variantNames } from '../../engine/scene/document/variants.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { count } from '../controls/format.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { useAnswer } from '../controls/use-answer.ts';
import { currentVariant } from '../project/index.ts';
import type { Project } from '../worker/report.ts';
import { type DiffSection, diffVariants } from './diff.ts';
import './differences.css';

const MAX_LINES = 2000;
const SIGNS = { same: '', removed: '−', added: '+', gap: '' };

export function Differences(): ReactNode {
  const project = useStore((state) => (state.dialog === 'differences' ? state.project : undefined));
  if (!project) return null;
  return (
    <Dialog.Root open onOpenChange={() => useStore.setState({ dialog: undefined })}>
      <Dialog.Portal>
        <Dialog.Backdrop className="dialog-backdrop" />
        <Dialog.Popup className="dialog differences raised column">
          <Comparison project={project} />
          <Dialog.Close render={<IconButton icon={X} label="Close" />} />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

async function compare(a: string, b: string): Promise<DiffSection[] | undefined> {
  const session = await engine;
  const [first, second] = await Promise.all([a, b].map((name) => session.summariseVariant(name)));
  return first && second && diffVariants(first, second);
}

function Comparison({ project }: { project: Project }): ReactNode {
  const names = variantNames(project.document);
  const [chosen, choose] = useState(() => [names[0], currentVariant() === names[0] ? names[1] : currentVariant()]);
  const [a, b] = chosen;
  const sections = useAnswer(
    useCallback(
      async () => (project && a && b ? compare(a, b).catch((error: Error) => error) : undefined),
      [project, a, b],
    ),
  );
  const menu = (side: number): ReactNode => (
    <select
      aria-label={side === 0 ? 'First variant' : 'Second variant'}
      value={chosen[side]}
      onChange={({ target }) => choose(chosen.with(side, target.value))}
    >
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <header className="row">
        <Dialog.Title>Differences</Dialog.Title>
        {names.length > 1 && (
          <>
            {menu(0)} <ArrowRight /> {menu(1)}
          </>
        )}
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus */}
      <div className="panel" tabIndex={0}>
        {names.length < 2 && <Empty>Fork the scene to have two variants to compare.</Empty>}
        {sections instanceof Error ? (
          <Empty>{sections.message}</Empty>
        ) : (
          sections?.map((section) => <Section key={section.title} {...section} />)
        )}
      </div>
    </>
  );
}

function Section({ title, isSource, lines }: DiffSection): ReactNode {
  return (
    <section aria-label={title}>
      <h3 className="row">
        <span className="clip">{title}</span> {lines.length === 0 && <span className="badge muted">Same</span>}
      </h3>
      {[...lines.slice(0, MAX_LINES).entries()].map(([index, { kind, text, numbers }]) => {
        const Text = kind === 'added' ? 'ins' : kind === 'removed' ? 'del' : 'span';
        return (
          <div key={index} className={`diff-line ${kind}`}>
            {isSource && <span className="diff-number">{numbers[0]}</span>}
            {isSource && <span className="diff-number">{numbers[1]}</span>}
            <span className="diff-sign">{SIGNS[kind]}</span>
            <Text>{text || ' '}</Text>
          </div>
        );
      })}
      {lines.length > MAX_LINES && <Empty>And {count(lines.length - MAX_LINES, 'more line')}.</Empty>}
    </section>
  );
}
