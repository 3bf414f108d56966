import type { Plugin } from 'vite';

export function denoiserWeights(): Plugin;
