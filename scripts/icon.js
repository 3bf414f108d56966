// Draws resources/icon.png from the logo. electron-builder makes each system's own format from it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installChromium, installPackages, root } from './setup.js';

const SIDE = 1024;
/** macOS expects an icon to leave this much around it, and the others do not mind. */
const MARGIN = 100;

installPackages();
await installChromium();
const { chromium } = await import('playwright');
const browser = await chromium.launch({ executablePath: process.env.CHROME_PATH });
const page = await browser.newPage({ viewport: { width: SIDE, height: SIDE } });
const logo = readFileSync(join(root, 'renderer/logo.svg'), 'utf8');
await page.setContent(`<body style="margin: ${MARGIN}px; line-height: 0">${logo}</body>`);
await page.screenshot({ path: join(root, 'resources/icon.png'), omitBackground: true });
await browser.close();
