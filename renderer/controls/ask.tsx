import { Dialog } from '@base-ui/react/dialog';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import './dialog.css';

interface Question {
  title: string;
  detail?: string;
  /** The first is the default. Cancel is always there too. */
  choices: readonly string[];
  /** `problem` says why a text will not do. */
  field?: { label: string; text: string; problem(text: string): string | undefined };
}

interface Pending extends Question {
  id: number;
  answer(answer?: string): void;
}

const useQuestions = create<{ pending: readonly Pending[] }>(() => ({ pending: [] }));
let lastId = 0;

/** Resolves to the choice, or to the text if there is a field. Undefined if the user cancels. */
export function ask(question: Question): Promise<string | undefined> {
  const id = ++lastId;
  return new Promise((resolve) => {
    function answer(answer?: string): void {
      useQuestions.setState(({ pending }) => ({ pending: pending.filter((each) => each.id !== id) }));
      resolve(answer);
    }
    useQuestions.setState(({ pending }) => ({ pending: [...pending, { ...question, id, answer }] }));
  });
}

export function Questions(): ReactNode {
  const question = useQuestions(({ pending }) => pending[0]);
  return question && <QuestionDialog key={question.id} {...question} />;
}

function QuestionDialog({ title, detail, choices: [first, ...others], field, answer }: Pending): ReactNode {
  const [text, setText] = useState(field?.text ?? '');
  const problem = field?.problem(text.trim());
  return (
    <Dialog.Root open onOpenChange={() => answer()}>
      <Dialog.Portal>
        <Dialog.Backdrop className="dialog-backdrop" />
        <Dialog.Popup className="dialog question raised">
          <form action={() => answer(field ? text.trim() : first)}>
            <Dialog.Title>{title}</Dialog.Title>
            {detail && <Dialog.Description className="muted">{detail}</Dialog.Description>}
            {field && (
              <input
                type="text"
                aria-label={field.label}
                spellCheck={false}
                value={text}
                onFocus={({ target }) => target.select()}
                onChange={({ target }) => setText(target.value)}
              />
            )}
            {problem && (
              <p className="error" role="alert">
                {problem}
              </p>
            )}
            <div className="dialog-buttons">
              <button type="submit" className="button primary" disabled={problem !== undefined}>
                {first}
              </button>
              {others.map((choice) => (
                <button key={choice} type="button" className="button" onClick={() => answer(choice)}>
                  {choice}
                </button>
              ))}
              <Dialog.Close className="button">Cancel</Dialog.Close>
            </div>
          </form>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
