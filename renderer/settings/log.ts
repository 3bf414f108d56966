import { formatDiagnostic } from '../../engine/compiler/diagnostic.ts';
import { useStore } from '../app/store.ts';
import { host, saveFile } from '../host/host.ts';

const LONGEST_ENTRY = 4000;

export function log(text: string): void {
  // In a browser, stack traces hold the address, and with it the token.
  const entry = text.replaceAll(new URL('.', location.href).href, '').replaceAll('\0', '');
  host.log(entry.slice(0, LONGEST_ENTRY)).catch(() => {});
}

export function keepLogging(): void {
  log(`Page: ${navigator.userAgent}`);
  window.addEventListener('error', ({ error, message }) => log(`Uncaught: ${error?.stack ?? message}`));
  window.addEventListener('unhandledrejection', ({ reason }) => log(`Unhandled: ${reason?.stack ?? reason}`));
  useStore.subscribe(({ errors, fatal, file }, before) => {
    if (file && file.serial !== before.file?.serial) log(`Opened ${file.path}`);
    if (errors !== before.errors) for (const error of errors) log(`Error: ${formatDiagnostic(error)}`);
    if (fatal && fatal !== before.fatal) log(`Stopped: ${fatal}`);
  });
}

export async function saveLog(): Promise<void> {
  await saveFile('rayscope-log.txt', new TextEncoder().encode(await host.readLog()));
}
