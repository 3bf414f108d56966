import { useStore } from '../app/store.ts';
import { withShader } from '../graph/edits/records.ts';
import type { Table } from '../graph/model.ts';
import { resolvedDocument, setInVariant, transact } from '../project/index.ts';

/** A hit record is derived, so this overrides it. Its data stays. Without `shader` it becomes a null record. */
export function setRecord(table: Table, index: number, shader: string | undefined): void {
  transact('Set Record', () => {
    if (table === 'hit') {
      setInVariant(
        ['pipeline', 'hitRecords', String(index)],
        withShader(useStore.getState().table?.hit[index], shader),
      );
      return;
    }
    const records = resolvedDocument().pipeline[table];
    setInVariant(['pipeline', table], records.with(index, withShader(records[index], shader)));
  });
}

export function resetRecord(index: number): void {
  transact('Reset Record', () => setInVariant(['pipeline', 'hitRecords', String(index)], undefined));
}
