// Draws the examples' textures, in scenes/textures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';

const folder = new URL('../scenes/textures/', import.meta.url);

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** `paint` takes a texel's centre, from 0,0 at the top left to 1,1, and gives sRGB and alpha from 0 to 255. */
function writePng(name, width, height, paint) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const rows = Array.from({ length: height }, (_, y) => {
    const texels = Array.from({ length: width }, (_, x) => paint((x + 0.5) / width, (y + 0.5) / height));
    return Buffer.from(Uint8ClampedArray.from([0, ...texels.flat()]));
  });
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  const chunks = [chunk('IHDR', header), chunk('IDAT', deflateSync(Buffer.concat(rows))), chunk('IEND', Buffer.of())];
  writeFileSync(new URL(name, folder), Buffer.concat([signature, ...chunks]));
}

const checks = (count, even, odd) => (u, v) => ((Math.floor(u * count) + Math.floor(v * count)) % 2 ? odd : even);

const FRONDS = 8;
const LEAFLETS = 15;

/** Fronds side by side, for a lathe to wrap round its axis. That spreads their tips, so they are drawn narrower there. */
function fronds(u, v) {
  const along = 1 - v;
  const across = Math.abs(((u * FRONDS) % 1) - 0.5) * ((2 * Math.PI) / FRONDS) * along;
  const root = along - 0.55 * across;
  const reach = 0.16 * Math.sin(Math.PI * Math.min(Math.max((root - 0.14) / 0.84, 0), 1) ** 1.15);
  const fromVein = Math.abs(((root * LEAFLETS * 1.4) % 1) - 0.5);
  const leaflet = (0.4 * Math.sqrt(Math.max(1 - (across / Math.max(reach, 1e-6)) ** 2, 0)) - fromVein) * 8;
  const stem = along < 0.97 ? (0.007 * (1.2 - along) - across) * 400 : -1;
  const light = 0.75 * along + 1.6 * across - 0.5 * fromVein;
  const color = stem > 0 ? [150, 170, 70] : [38 + 95 * light, 112 + 80 * light, 52 + 10 * light];
  return [...color, 255 * (0.5 + Math.max(leaflet - 0.6, stem))];
}

mkdirSync(folder, { recursive: true });
writePng('fronds.png', 1024, 256, fronds);
writePng('tiles.png', 16, 16, checks(16, [232, 222, 200, 255], [52, 58, 72, 255]));
writePng('fine-checks.png', 512, 512, checks(512, [236, 228, 210, 255], [40, 62, 96, 255]));
