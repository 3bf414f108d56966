import { Compartment, EditorState, type StateEffect } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { ReactNode } from 'react';
import { useStore } from '../../app/store.ts';
import { isReadOnly } from '../../files/variant-files.ts';
import { useProblems } from '../../problems/problem-list.ts';
import { sourceText } from '../../project/index.ts';
import { activeFile, useTabs } from '../tabs.ts';
import { editing } from './editing.ts';
import { markProblems, offsetOf, setCurrentLine } from './marks.ts';
import { createView, followText } from './view.ts';

const access = new Compartment();

/** The tabs out of sight. They outlive the panel, which is rebuilt with each workspace. */
const resting = new Map<number, { state: EditorState; scroll: StateEffect<unknown> }>();

/** Keeps a view showing the active tab, with the project's text and its marks. */
class Follower {
  private tabId?: number;

  constructor(private readonly view: EditorView) {}

  showTab(): void {
    const { view } = this;
    const { activeId, wanted } = useTabs.getState();
    const file = activeFile();
    if (activeId === undefined || !file) return;
    if (activeId !== this.tabId) {
      this.rest();
      const known = resting.get(activeId);
      this.tabId = activeId;
      view.setState(
        known?.state ?? EditorState.create({ doc: sourceText(file), extensions: [editing, access.of([])] }),
      );
      view.dispatch({ effects: known?.scroll ?? EditorView.scrollIntoView(0) });
    }
    this.showText();
    this.showProblems();
    this.showCurrentLine();
    view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(isReadOnly(file))) });
    if (!wanted) return;
    if (wanted.line) {
      const anchor = offsetOf(view.state.doc, wanted);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    }
    if (wanted.takesFocus) this.takeFocus();
    useTabs.setState({ wanted: undefined });
  }

  showText(): void {
    const file = activeFile();
    if (file) followText(this.view, sourceText(file));
  }

  showProblems(): void {
    const problems = useProblems.getState().filter(({ isInSource, file }) => isInSource && file === activeFile());
    this.view.dispatch(markProblems(this.view.state, problems));
  }

  showCurrentLine(): void {
    const { currentLine } = useStore.getState();
    this.view.dispatch({
      effects: setCurrentLine.of(currentLine?.file === activeFile() ? currentLine?.line : undefined),
    });
  }

  rest(): void {
    if (this.tabId !== undefined)
      resting.set(this.tabId, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    const { tabs } = useTabs.getState();
    for (const id of resting.keys()) if (!tabs.some((tab) => tab.id === id)) resting.delete(id);
  }

  private takeFocus(): void {
    this.view.focus();
    // The dock may have yet to bring the panel to the front.
    if (!this.view.hasFocus) requestAnimationFrame(() => this.view.focus());
  }
}

function mount(host: HTMLDivElement): () => void {
  const view = createView(host);
  const follower = new Follower(view);
  follower.showTab();
  const subscriptions = [
    useTabs.subscribe(() => follower.showTab()),
    useProblems.subscribe(() => follower.showProblems()),
    useStore.subscribe(({ project, currentLine }, before) => {
      if (project?.sources !== before.project?.sources) follower.showText();
      if (currentLine !== before.currentLine) follower.showCurrentLine();
    }),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    follower.rest();
    view.destroy();
  };
}

export default function CodeEditor(): ReactNode {
  return <div className="code-host" ref={mount} />;
}
