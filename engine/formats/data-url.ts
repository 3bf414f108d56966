import { InputError } from '../errors.ts';

export function dataUrlBytes(url: string): Uint8Array<ArrayBuffer> {
  let text: string;
  try {
    text = atob(url.slice(url.indexOf(',') + 1));
  } catch {
    throw new InputError('its data URI is not valid base64');
  }
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
