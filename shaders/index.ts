const files = import.meta.glob<string>('./**/*.wgsl', { query: '?raw', import: 'default', eager: true });

export const SHIPPED_PREFIX = 'rayscope:';

/** Every shipped WGSL file's text, by names such as `rayscope:library/random.wgsl`. */
export const shippedShaders: ReadonlyMap<string, string> = new Map(
  Object.entries(files).map(([path, text]) => [path.replace('./', SHIPPED_PREFIX), text]),
);
