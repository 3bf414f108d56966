import { type IpcMainInvokeEvent, ipcMain } from 'electron';
import { Channel, type Host, type Reply } from '../../preload/host.ts';
import type { Grants } from '../services/grants.ts';
import { answer, answerDrop } from '../services/messages.ts';

/** Carries the host interface over IPC, for the top frame of our own page and no one else. */
export function connectHost(host: Host, grants: Grants, page: string): void {
  function handle(channel: string, reply: (...args: unknown[]) => Reply | Promise<Reply>): void {
    ipcMain.handle(channel, ({ senderFrame }: IpcMainInvokeEvent, ...args: unknown[]) =>
      senderFrame?.url === page && senderFrame.parent === null ? reply(...args) : { error: 'Unknown sender.' },
    );
  }
  handle(Channel.host, (method, args) => answer(host, method, args));
  handle(Channel.drop, (path) => answerDrop(grants, path));
}
