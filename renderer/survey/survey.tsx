import { Tabs } from '@base-ui/react/tabs';
import type { ReactNode } from 'react';
import { useStore } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { showTool } from './actions.ts';
import { HeatTool } from './heat.tsx';
import { LightPathTool } from './light-paths.tsx';
import { OrderTool } from './order.tsx';
import { SearchTool } from './search.tsx';
import { type Tool, useSurvey } from './state.ts';
import './survey.css';

const TOOLS: Record<Tool, { label: string; Body(): ReactNode }> = {
  heat: { label: 'Heat maps', Body: HeatTool },
  search: { label: 'Search', Body: SearchTool },
  paths: { label: 'Light paths', Body: LightPathTool },
  order: { label: 'Any-hit order', Body: OrderTool },
};

export function Survey(): ReactNode {
  const tool = useSurvey((state) => state.tool);
  const hasPicture = useStore((state) => state.hasPicture);
  if (!hasPicture) return <Empty>Once there is a picture, measure it, search it and filter its light here.</Empty>;
  const { Body } = TOOLS[tool];
  return (
    <Tabs.Root className="survey" orientation="vertical" value={tool} onValueChange={showTool}>
      <Tabs.List aria-label="Survey tools">
        {Object.entries(TOOLS).map(([value, { label }]) => (
          <Tabs.Tab key={value} value={value} className="list-row">
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={tool} value={tool} className="survey-tool column" tabIndex={-1}>
        <Body />
      </Tabs.Panel>
    </Tabs.Root>
  );
}
