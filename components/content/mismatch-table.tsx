import type { ReactElement } from 'react';
import { localizedMismatch, type Mismatch } from '@/lib/checks/judge';
import { t } from '@/lib/i18n/text';

export function MismatchTable(mismatch: Mismatch): ReactElement {
  const { at, expected, actual } = localizedMismatch(mismatch);
  return (
    <table className="w-full table-fixed text-left wrap-anywhere">
      <caption className="code pb-1 text-left font-semibold">{at}</caption>
      <thead className="text-xs text-muted">
        <tr>
          <th className="px-2 font-normal">{t`Expected`}</th>
          <th className="px-2 font-normal">{t`Actual`}</th>
        </tr>
      </thead>
      <tbody className="code align-top whitespace-pre-wrap">
        <tr>
          <td className="border px-2 py-1">{expected}</td>
          <td className="border bg-bad-wash px-2 py-1">{actual}</td>
        </tr>
      </tbody>
    </table>
  );
}
