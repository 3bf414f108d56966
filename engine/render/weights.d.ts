/** Made by `scripts/denoiser-weights.js`. */
declare module 'virtual:denoiser-weights' {
  const dataUrl: string;
  export default dataUrl;
}
