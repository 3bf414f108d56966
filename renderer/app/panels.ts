import { Culling } from '../culling/culling.tsx';
import { Payload } from '../debug/payload.tsx';
import { RayTree } from '../debug/ray-tree.tsx';
import { StepSource } from '../debug/step-source.tsx';
import { Why } from '../debug/why.tsx';
import { Editor } from '../editor/editor.tsx';
import { Examples } from '../examples/examples.tsx';
import { Files } from '../files/files.tsx';
import { Graph } from '../graph/graph.tsx';
import { Outliner } from '../outliner/outliner.tsx';
import { Parameters } from '../parameters/parameters.tsx';
import { Pixel } from '../pixel/pixel.tsx';
import { Problems } from '../problems/problems.tsx';
import { Properties } from '../properties/properties.tsx';
import { Rays3d } from '../rays3d/rays3d.tsx';
import { ShaderTable } from '../shader-table/shader-table.tsx';
import { Survey } from '../survey/survey.tsx';
import { Timeline } from '../timeline/timeline.tsx';
import { Variants } from '../variants/variants.tsx';
import { Viewport } from '../viewport/viewport.tsx';

export const PANELS = {
  viewport: { title: 'Viewport', component: Viewport },
  outliner: { title: 'Outliner', component: Outliner },
  examples: { title: 'Examples', component: Examples },
  properties: { title: 'Properties', component: Properties },
  parameters: { title: 'Parameters', component: Parameters },
  timeline: { title: 'Timeline', component: Timeline },
  problems: { title: 'Problems', component: Problems },
  files: { title: 'Files', component: Files },
  source: { title: 'Editor', component: Editor },
  graph: { title: 'Stage Graph', component: Graph },
  culling: { title: 'Culling', component: Culling },
  table: { title: 'Shader Table', component: ShaderTable },
  tree: { title: 'Ray Tree', component: RayTree },
  payload: { title: 'Payload', component: Payload },
  line: { title: 'Source', component: StepSource },
  why: { title: 'Why', component: Why },
  pixel: { title: 'Pixel', component: Pixel },
  rays3d: { title: 'Rays in 3D', component: Rays3d },
  survey: { title: 'Survey', component: Survey },
  variants: { title: 'Variants', component: Variants },
};

export type PanelId = keyof typeof PANELS;
