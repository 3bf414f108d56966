export const PRESETS = [
  { label: 'All light', pattern: undefined, shows: 'No filter.' },
  { label: 'Whitted', pattern: 'LD?S*E', shows: 'Lit surfaces, seen directly or in mirrors and glass.' },
  {
    label: 'Whitted reversed',
    pattern: 'L[S]*(S|D)E',
    shows: 'Whitted’s paths, traced from the light: they have caustics, but no matte surface shows in a mirror.',
  },
  { label: 'Complete', pattern: 'L[S|D]*E', shows: 'Every path, as a path tracer follows them.' },
  { label: 'Direct light', pattern: 'L(S|D)?E', shows: 'Light that bounces once at most.' },
  { label: 'Indirect diffuse', pattern: 'L(S|D)+DE', shows: 'Light that bounced before it reached a matte surface.' },
  { label: 'Caustics', pattern: 'LS+DS*E', shows: 'Light that mirrors or glass throw onto a matte surface.' },
];
