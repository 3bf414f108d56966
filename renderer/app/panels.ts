import { Counters } from '../compare/counters.tsx';
import { RayTrees } from '../compare/parting.tsx';
import { Payloads } from '../compare/payloads.tsx';
import { Pictures } from '../compare/pictures.tsx';
import { Stages } from '../compare/stages.tsx';
import { Sweeps } from '../compare/sweep.tsx';
import { Timings } from '../compare/timings.tsx';
import { Verdict } from '../compare/verdict.tsx';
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
import { Output } from '../render/output.tsx';
import { RenderPanel } from '../render/render.tsx';
import { ShaderTable } from '../shader-table/shader-table.tsx';
import { Survey } from '../survey/survey.tsx';
import { Timeline } from '../timeline/timeline.tsx';
import { Variants } from '../variants/variants.tsx';
import { Viewport } from '../viewport/viewport.tsx';

export const PANELS = {
  viewport: { title: 'Viewport', component: Viewport },
  render: { title: 'Render', component: RenderPanel },
  output: { title: 'Output', component: Output },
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
  pictures: { title: 'A and B', component: Pictures },
  verdict: { title: 'Verdict', component: Verdict },
  timings: { title: 'Timings', component: Timings },
  counters: { title: 'Counters', component: Counters },
  stages: { title: 'Stage Times', component: Stages },
  audit: { title: 'Payloads', component: Payloads },
  sweep: { title: 'Sweep', component: Sweeps },
  parting: { title: 'Ray Trees', component: RayTrees },
};

export type PanelId = keyof typeof PANELS;
