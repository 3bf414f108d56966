import type { ReactNode } from 'react';
import { openFile } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { Choice } from '../controls/choice.tsx';
import { useAnswer } from '../controls/use-answer.ts';
import { host } from '../host/host.ts';

const listExamples = () => host.listExamples();

export function Examples(): ReactNode {
  const examples = useAnswer(listExamples);
  const openPath = useStore((state) => state.file?.path);
  return (
    <ul className="panel choices" aria-label="Examples">
      {examples?.map(({ path, title, description }) => (
        <Choice
          key={path}
          title={title}
          description={description}
          isCurrent={path === openPath}
          onChoose={() => openFile(path)}
        />
      ))}
    </ul>
  );
}
