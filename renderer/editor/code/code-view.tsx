import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { useStore } from '../../app/store.ts';
import { sourceText } from '../../project/index.ts';
import type { SourceViewProps } from '../source-view.tsx';
import { offsetOf, setCurrentLine } from './marks.ts';
import { createView, reading } from './view.ts';

const EXTENSIONS = [
  reading,
  EditorState.readOnly.of(true),
  EditorView.contentAttributes.of({ 'aria-label': 'Source', tabindex: '0' }),
];

export default function CodeView({ file, line }: SourceViewProps): ReactNode {
  const text = useStore((state) => sourceText(file, state));
  const [view, setView] = useState<EditorView>();
  const mount = useCallback((host: HTMLDivElement) => {
    const created = createView(host);
    setView(created);
    return () => created.destroy();
  }, []);
  useEffect(() => {
    if (!view) return;
    if (view.state.doc.toString() !== text) view.setState(EditorState.create({ doc: text, extensions: EXTENSIONS }));
    const scroll = EditorView.scrollIntoView(offsetOf(view.state.doc, { line }), { y: 'center' });
    view.dispatch({ effects: [setCurrentLine.of(line), scroll] });
    // At another size the lines wrap differently, which would carry this one out of view.
    const observer = new ResizeObserver(() => view.dispatch({ effects: scroll }));
    observer.observe(view.dom);
    return () => observer.disconnect();
  }, [view, text, line]);
  return <div className="code-host" ref={mount} />;
}
