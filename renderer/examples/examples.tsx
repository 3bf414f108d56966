import { FilePlus2, Image, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../app/commands.ts';
import { showError, useStore } from '../app/store.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { useAnswer } from '../controls/use-answer.ts';
import { listExamples, openExample, tryPipeline } from './actions.ts';
import './examples.css';

export function Examples(): ReactNode {
  const examples = useAnswer(listExamples);
  const openPath = useStore((state) => state.file?.path);
  return (
    <div className="panel">
      <button type="button" className="list-row gallery-new" onClick={() => runCommand('new')}>
        <FilePlus2 /> New scene
      </button>
      <ul className="gallery" aria-label="Examples">
        {examples?.map((example) => (
          <li key={example.path}>
            <button
              type="button"
              className="example"
              aria-current={example.path === openPath}
              title={example.description}
              onClick={() => openExample(example).catch(showError)}
            >
              <span className="example-picture">
                {example.picture ? <img src={example.picture} alt="" /> : <Image />}
              </span>
              <span>{example.title}</span>
            </button>
            {openPath && example.path !== openPath && (
              <IconButton
                icon={Workflow}
                label={`Try the pipeline of ${example.title} on the open scene`}
                onClick={() => tryPipeline(example).catch(showError)}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
