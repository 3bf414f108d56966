import type { ReactNode } from 'react';
import { nameCalls } from './call-names.ts';
import { ResultPanel } from './result.tsx';
import { labelled } from './wording.ts';

const FINDINGS = [
  { key: 'neverRead', label: 'Never read', title: 'By neither a stage nor the caller' },
  { key: 'neverWritten', label: 'Never written', title: 'By any stage that the call can run' },
  { key: 'discarded', label: 'Not read back', title: 'Written by a stage, but never read by the caller' },
] as const;

export function Payloads(): ReactNode {
  return (
    <ResultPanel empty="each payload's size, and the fields that go unused">
      {({ report, of }) => (
        <table className="figures words" aria-label="Payload audit">
          <thead>
            <tr>
              <th scope="col">Call</th>
              <th scope="col">Payload, packed</th>
              {FINDINGS.map(({ label, title }) => (
                <th key={label} scope="col" title={title}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          {labelled(report.variants).map(({ label, audit }) => (
            <tbody key={label}>
              <tr>
                <th scope="rowgroup" colSpan={2 + FINDINGS.length}>
                  {label}
                </th>
              </tr>
              {nameCalls(audit, of.project).map(([name, call]) => (
                <tr key={name}>
                  <th scope="row" title={`${call.place.file}:${call.place.line}`}>
                    {name}
                  </th>
                  <td title={call.fields.map(({ name, type, bytes }) => `${name}: ${type}, ${bytes} B`).join('\n')}>
                    {call.payload}, {call.packedBytes} B
                  </td>
                  {FINDINGS.map(({ key }) => (
                    <td key={key} className={call[key].length > 0 ? 'warning' : 'muted'}>
                      {call[key].join(', ') || '–'}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      )}
    </ResultPanel>
  );
}
