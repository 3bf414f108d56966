import { Download, History } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Comparison, Sweep } from '../../engine/profile/report.ts';
import { showError } from '../app/store.ts';
import { Empty } from '../controls/facts.tsx';
import { exportReport } from './runs.ts';
import { type Result, useCompare } from './state.ts';
import './results.css';

export function OutOfDate({ result }: { result: Result<unknown> }): ReactNode {
  if (!result.isOutOfDate) return null;
  return (
    <p className="row warning out-of-date">
      <History /> Out of date: the scene has changed.
    </p>
  );
}

/** What stands where a result would be. */
export function NoResult({ invitation }: { invitation: string }): ReactNode {
  const isRunning = useCompare((state) => state.progress !== undefined);
  const isRunWanted = useCompare((state) => state.isRunWanted);
  if (isRunWanted) return <Empty>A run starts by itself once both variants have compiled.</Empty>;
  return <Empty>{isRunning ? 'This fills in when the run ends.' : invitation}</Empty>;
}

/** A panel that shows part of the last run. */
export function ResultPanel({
  empty,
  children,
}: {
  empty: string;
  children(result: Result<Comparison>): ReactNode;
}): ReactNode {
  const timing = useCompare((state) => state.timing);
  if (!timing) return <NoResult invitation={`Press Run to see ${empty}.`} />;
  return (
    <div className="panel column result">
      <OutOfDate result={timing} />
      {children(timing)}
    </div>
  );
}

export function ExportButtons({ report }: { report: Comparison | Sweep }): ReactNode {
  return (['json', 'csv'] as const).map((format) => (
    <button
      key={format}
      type="button"
      className="button row"
      aria-label={`Export ${format.toUpperCase()}`}
      onClick={() => exportReport(report, format).catch(showError)}
    >
      <Download /> {format.toUpperCase()}
    </button>
  ));
}
