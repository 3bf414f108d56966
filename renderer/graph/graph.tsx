import { ReactFlowProvider } from '@xyflow/react';
import { CircleAlert, History } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { count } from '../controls/format.ts';
import { rulesInUse } from '../culling/rules.ts';
import { resolvedDocument } from '../project/index.ts';
import { buildModel } from './build-model.ts';
import { bundleAlike } from './bundles.ts';
import { Canvas } from './canvas.tsx';
import { EditNotice } from './inspector/parts.tsx';
import type { GraphModel, Row } from './model.ts';
import { type Snapshot, useOutline } from './outline.ts';
import { openSource, useGraph } from './state.ts';
import { sentence } from './wording.ts';
import '@xyflow/react/dist/base.css';
import './graph.css';

function useSceneRows(): Row[] {
  const culling = useStore((state) => resolvedDocument(state).culling);
  const objects = useStore((state) => state.objects);
  const dropped = useMemo(() => objects.filter(({ culled }) => culled).length, [objects]);
  return useMemo(() => {
    const rules = rulesInUse(culling).map(
      (title, i): Row => ({ label: i === 0 ? 'cull' : '', value: title.toLowerCase() }),
    );
    return [
      { label: 'instances', value: count(objects.length) },
      ...(rules.length > 0
        ? [...rules, { label: 'dropped', value: count(dropped) }]
        : [{ label: 'culling', value: 'none' }]),
    ];
  }, [culling, objects.length, dropped]);
}

export function Graph(): ReactNode {
  const { snapshot, isStale } = useOutline();
  const serial = useStore((state) => state.file?.serial);
  const sceneRows = useSceneRows();
  const model = useMemo(() => snapshot && bundleAlike(buildModel(snapshot, sceneRows)), [snapshot, sceneRows]);
  if (!snapshot || !model) {
    return (
      <Empty>
        {isStale ? 'Mend the errors in Problems, and the stages appear here.' : 'Open a scene to see its stages.'}
      </Empty>
    );
  }
  return (
    <div className="graph column">
      <ReactFlowProvider key={serial}>
        <Canvas model={model} snapshot={snapshot} isStale={isStale} />
      </ReactFlowProvider>
      <Footer model={model} snapshot={snapshot} isStale={isStale} />
    </div>
  );
}

function Footer({ model, snapshot, isStale }: { model: GraphModel; snapshot: Snapshot; isStale: boolean }): ReactNode {
  const hasNotice = useGraph(({ notice, inspected, isAdding }) => Boolean(notice) && !inspected && !isAdding);
  if (hasNotice) return <EditNotice />;
  if (isStale) {
    return (
      <div className="graph-notice floating" role="status">
        <History className="warning" />
        <p>Stale: a shader has errors, so the graph cannot be edited.</p>
      </div>
    );
  }
  const bad = model.nodes.filter(({ problem, subject }) => problem && subject.kind !== 'record');
  const problems = [...bad, ...snapshot.outline.problems.map((problem) => ({ problem, place: undefined }))];
  if (problems.length === 0) return null;
  const [{ problem, place }] = problems;
  return (
    <div className="graph-notice" role="status">
      <CircleAlert className="error" />
      <p>
        {sentence(problem as string)}{' '}
        {problems.length > 1 && <span className="muted">And {problems.length - 1} more. </span>}
        {place && (
          <button type="button" className="accent" onClick={() => openSource(place)}>
            Open the source
          </button>
        )}
      </p>
    </div>
  );
}
