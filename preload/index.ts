import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { Channel, type DesktopBridge } from './host.ts';

const bridge: DesktopBridge = {
  send: (method, args) => ipcRenderer.invoke(Channel.host, method, args),
  // The path comes from the File, so the page cannot grant itself one of its choosing.
  drop: (file) => ipcRenderer.invoke(Channel.drop, webUtils.getPathForFile(file)),
  onCommand: (listener) => void ipcRenderer.on(Channel.command, (_event, command) => listener(command)),
  onRequest: (listener) => void ipcRenderer.on(Channel.request, (_event, request) => listener(request)),
};

contextBridge.exposeInMainWorld('rayscope', bridge);
