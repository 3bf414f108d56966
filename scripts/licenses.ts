import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const NOTICE = /^(licen[cs]e|copying|notice)([.-].*)?$/i;
const RULE = '='.repeat(78);

/** Code that a package carries from elsewhere, without its licence. */
const CARRIED = [
  { pattern: /three\/examples\/jsm\/libs\/basis\//, title: 'Basis Universal, by Binomial LLC', license: 'Apache-2.0' },
  { pattern: /three\/examples\/jsm\/libs\/mikktspace/, title: 'MikkTSpace, by Morten S. Mikkelsen', license: 'Zlib' },
];

/** For the packages that name this licence and leave out its text. Playwright's copy is the standard one. */
const apacheText = (): string => readFileSync('node_modules/playwright/LICENSE', 'utf8');

/** From the module's folder up to the package's, as a codec keeps its own licence beside itself. */
function noticesOf(folder: string, root: string): string[] {
  const here = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const notices = here
    .filter((entry) => entry.isFile() && NOTICE.test(entry.name))
    .map(({ name }) => join(folder, name));
  return folder.length > root.length ? [...noticesOf(dirname(folder), root), ...notices] : notices;
}

function listLicenses(modules: Set<string>): string {
  const packages = new Map<string, Set<string>>();
  for (const folder of new Set([...modules].map(dirname))) {
    const root = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(folder)?.[0];
    if (!root || !existsSync(join(root, 'package.json'))) continue;
    packages.set(root, new Set([...(packages.get(root) ?? []), ...noticesOf(folder, root)]));
  }
  const entries = [...packages].map(([root, notices]) => {
    const {
      name,
      version,
      license = 'see below',
      author,
      homepage,
    } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    const texts = [...notices].map((notice) => readFileSync(notice, 'utf8').trim());
    const credit = [author?.name ?? author, homepage].filter(Boolean).join('\n');
    return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [credit])].join('\n\n');
  });
  const carried = CARRIED.filter(({ pattern }) => [...modules].some((file) => pattern.test(file)));
  const all = [...new Set([...entries, ...carried.map(({ title, license }) => `${title} (${license})`)])].sort();
  const apache = all.some((entry) => entry.includes('(Apache-2.0)')) ? [apacheText().split('APPENDIX')[0]] : [];
  return `${['The files in this folder hold the following software.', ...all, ...apache].join(`\n\n${RULE}\n`)}\n`;
}

/** Lists what a build bundles, with the licences. Its workers are built first, and `inWorker` adds theirs. */
export function licenses(): { plugin: Plugin; inWorker(): Plugin } {
  const modules = new Set<string>();
  const collector = (): Plugin => ({
    name: 'licenses',
    buildEnd() {
      for (const id of this.getModuleIds()) modules.add(id.replace(/^\0|\?.*/g, '').replaceAll('\\', '/'));
    },
  });
  const plugin: Plugin = {
    ...collector(),
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENSES.txt', source: listLicenses(modules) });
    },
  };
  return { plugin, inWorker: collector };
}
