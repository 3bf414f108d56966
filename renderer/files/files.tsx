import { FileCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { fileName } from '../controls/format.ts';

export function Files(): ReactNode {
  const pipeline = useStore((state) => state.pipeline);
  const current = useStore((state) => state.source?.file ?? state.pipeline?.files[0]);
  if (!pipeline) return <Empty>Open a scene to list its shaders.</Empty>;
  const others = Object.keys(pipeline.sources).filter((file) => !pipeline.files.includes(file));
  const groups = {
    Stages: pipeline.files,
    Imports: others.filter((file) => !file.startsWith('rayscope:')),
    Library: others.filter((file) => file.startsWith('rayscope:library/')),
  };
  return (
    <div className="panel">
      {Object.entries(groups)
        .filter(([, files]) => files.length > 0)
        .map(([title, files]) => (
          <section key={title} className="section flush">
            <h2>{title}</h2>
            {files.map((file) => (
              <button
                key={file}
                type="button"
                className="list-row"
                title={file}
                aria-current={file === current}
                onClick={() => useStore.setState({ source: { file } })}
              >
                <FileCode />
                <span className="clip">{fileName(file)}</span>
              </button>
            ))}
          </section>
        ))}
    </div>
  );
}
