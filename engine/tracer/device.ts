const WANTED_FEATURES: readonly GPUFeatureName[] = ['timestamp-query'];

/** A device with the adapter's largest buffers and textures: WebGPU's defaults hold only a few million triangles. */
export function requestTracerDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D, maxTextureArrayLayers } = adapter.limits;
  return adapter.requestDevice({
    requiredFeatures: WANTED_FEATURES.filter((feature) => adapter.features.has(feature)),
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize, maxTextureDimension2D, maxTextureArrayLayers },
  });
}
