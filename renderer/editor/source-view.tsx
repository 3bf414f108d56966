import { lazy, type ReactNode, Suspense } from 'react';
import './editor.css';

const CodeView = lazy(() => import('./code/code-view.tsx'));

export interface SourceViewProps {
  file: string;
  /** Highlighted, and scrolled into view. */
  line?: number;
}

/** A file to read, not to edit. It fills its parent's height. */
export function SourceView(props: SourceViewProps): ReactNode {
  return (
    <Suspense>
      <CodeView {...props} />
    </Suspense>
  );
}
