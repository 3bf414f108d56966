import { type ReactNode, useCallback } from 'react';
import type { Bounds, Vec3 } from '../../engine/scene/scene.ts';
import { engine } from '../app/engine.ts';
import { useStore } from '../app/store.ts';
import { Empty, Fact, Section, Swatch } from '../controls/facts.tsx';
import { count, fileName, rough } from '../controls/format.ts';
import { useAnswer } from '../controls/use-answer.ts';
import type { FileFacts, ObjectFacts, SceneFacts } from '../worker/report.ts';

const SUB_MESHES_SHOWN = 100;

/** A component that is negligible beside the largest shows as 0. */
function triple(vector: Vec3): string {
  const negligible = Math.max(...vector.map(Math.abs)) / 1000;
  return vector.map((value) => rough(Math.abs(value) < negligible ? 0 : value)).join(', ');
}

const size = ({ min, max }: Bounds): string => `${max.map((end, i) => rough(end - min[i])).join(' × ')} m`;

export function Properties(): ReactNode {
  const file = useStore((state) => state.file);
  const scene = useStore((state) => state.scene);
  const selection = useStore((state) => state.selection.at(-1));
  const object = useAnswer(
    useCallback(async () => (scene && selection ? (await engine).describe(selection) : undefined), [scene, selection]),
  );
  if (!file || !scene) return <Empty>Open a model or a scene to see what it holds.</Empty>;
  return (
    <div className="panel">
      {selection && object ? <ObjectProperties object={object} /> : <SceneProperties file={file} scene={scene} />}
    </div>
  );
}

function SceneProperties({ file, scene }: { file: FileFacts; scene: SceneFacts }): ReactNode {
  const objects = useStore((state) => state.objects.length);
  const { title, description } = useStore((state) => state.project?.document) ?? {};
  const { camera, environment } = scene;
  const lights = Object.entries(scene.lights).filter(([, number]) => number > 0);
  return (
    <>
      <div className="heading">
        <h2>{title ?? fileName(file.path)}</h2>
        {description && <p className="muted">{description}</p>}
      </div>
      <Section title="Contents">
        <Fact label="Objects">{count(objects)}</Fact>
        <Fact label="Triangles">{count(scene.triangles)}</Fact>
        <Fact label="Materials">{count(scene.materials)}</Fact>
        <Fact label="Lights">{lights.map(([type, number]) => `${count(number)} ${type}`).join(', ') || 'None'}</Fact>
        {objects > 0 && <Fact label="Size">{size(scene.bounds)}</Fact>}
      </Section>
      <Section title="Camera">
        <Fact label="Eye">{triple(camera.eye)} m</Fact>
        <Fact label="Target">{triple(camera.target)} m</Fact>
        {camera.orthographicHeight === undefined ? (
          <Fact label="Field of view">{rough(camera.fov)}°</Fact>
        ) : (
          <Fact label="View height">{rough(camera.orthographicHeight)} m</Fact>
        )}
      </Section>
      <Section title="Environment, linear RGB">
        {(['Zenith', 'Horizon', 'Ground'] as const).map((label) => {
          const color = environment[label.toLowerCase() as Lowercase<typeof label>];
          return (
            <Fact key={label} label={label}>
              <Swatch color={color} /> {triple(color)}
            </Fact>
          );
        })}
      </Section>
    </>
  );
}

function ObjectProperties({ object }: { object: ObjectFacts }): ReactNode {
  const { subMeshes } = object;
  return (
    <>
      <div className="heading row">
        <h2 className="spacer">{object.name}</h2>
        <button type="button" className="button" onClick={() => useStore.setState({ selection: [] })}>
          Deselect
        </button>
      </div>
      <Section title="Instance">
        <Fact label="Position">{triple(object.position)} m</Fact>
        {object.bounds && <Fact label="Size">{size(object.bounds)}</Fact>}
        <Fact label="Animated">{object.isAnimated ? 'Yes' : 'No'}</Fact>
        <Fact label="ID">{object.id}</Fact>
        <Fact label="Mask">0x{object.mask.toString(16).padStart(2, '0')}</Fact>
        <Fact label="Table offset">{object.tableOffset}</Fact>
      </Section>
      {[...subMeshes.slice(0, SUB_MESHES_SHOWN).entries()].map(([index, subMesh]) => (
        <Section key={index} title={`Sub-mesh ${index}`}>
          {subMesh.dropped && (
            <Fact label="Culled">
              <span className="warning">{subMesh.dropped}</span>
            </Fact>
          )}
          <Fact label="Geometry">
            {subMesh.boxes > 0 ? count(subMesh.boxes, 'box', 'boxes') : count(subMesh.triangles, 'triangle')}
          </Fact>
          <Fact label="Material">
            <Swatch color={subMesh.baseColor} /> {subMesh.material}
          </Fact>
          {subMesh.texture && (
            <Fact label="Texture">
              {subMesh.texture.width} × {subMesh.texture.height} px
            </Fact>
          )}
          <Fact label="Opaque flag">{subMesh.isOpaque ? 'Set' : 'Clear'}</Fact>
        </Section>
      ))}
      {subMeshes.length > SUB_MESHES_SHOWN && <Empty>And {count(subMeshes.length - SUB_MESHES_SHOWN)} more.</Empty>}
    </>
  );
}
