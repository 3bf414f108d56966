export interface Token {
  text: string;
  /** A CSS class, or nothing for plain text. */
  kind?: string;
}

const PATTERNS = {
  comment: /\/\/.*|\/\*[\s\S]*?\*\//,
  stage: /@(?:ray_generation|intersection|any_hit|closest_hit|miss|callable)\b/,
  attribute: /@\w+/,
  keyword:
    /\b(?:alias|break|case|const|continue|default|else|false|fn|for|if|import|let|loop|return|struct|switch|true|var|while)\b/,
  type: /\b(?:bool|[fiu]32|vec[234][fiu]?|mat[234]x[234]f?|array|ptr|[A-Z][a-z]\w*)\b/,
  number: /\b(?:0x[\da-fA-F]+|\d+\.?\d*(?:e[-+]?\d+)?)[fiu]?/,
};

const KINDS = Object.keys(PATTERNS);
const TOKEN = new RegExp(
  `${Object.values(PATTERNS)
    .map(({ source }) => `(${source})`)
    .join('|')}|\\w+|[\\s\\S]`,
  'g',
);

/** Splits stage source into lines of tokens. A stage's attribute gets that stage's colour. */
export function highlight(source: string): Token[][] {
  const lines: Token[][] = [[]];
  for (const [match, ...groups] of source.replace(/\r\n?/g, '\n').matchAll(TOKEN)) {
    const name = KINDS[groups.findIndex(Boolean)];
    const kind = name === 'stage' ? `stage ${match.slice(1).replace('_', '-')}` : name;
    match.split('\n').forEach((text, i) => {
      if (i > 0) lines.push([]);
      const line = lines[lines.length - 1];
      const last = line.at(-1);
      if (last && last.kind === kind) last.text += text;
      else line.push({ text, kind });
    });
  }
  return lines;
}
