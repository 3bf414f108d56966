import { diagnosticAt, ShaderError } from '../compiler/diagnostic.ts';
import type { PrintedShader } from '../compiler/print.ts';
import { InputError } from '../errors.ts';

const firstLine = ({ message }: { message: string }): string => message.split('\n')[0];

/** The driver gets the simplified kernel. Meanwhile Dawn checks the plain one, where every line of the stages is. */
export async function compileKernel(
  device: GPUDevice,
  layout: GPUPipelineLayout,
  shader: PrintedShader,
): Promise<GPUComputePipeline> {
  const kernel = compileSimplified(device, layout, shader);
  // If the stages are wrong, the check says better why.
  kernel.catch(() => {});
  await check(device, shader);
  return kernel;
}

function createModule(device: GPUDevice, code: string): [GPUShaderModule, Promise<GPUError | null>] {
  device.pushErrorScope('validation');
  return [device.createShaderModule({ code }), device.popErrorScope()];
}

async function compileSimplified(
  device: GPUDevice,
  layout: GPUPipelineLayout,
  shader: PrintedShader,
): Promise<GPUComputePipeline> {
  const [module, refusal] = createModule(device, shader.simplified());
  return device.createComputePipelineAsync({ layout, compute: { module } }).catch(async (error: Error) => {
    throw new InputError(`the adapter could not compile the stages: ${firstLine((await refusal) ?? error)}`);
  });
}

/** Throws the kernel's errors at the lines that they came from. */
async function check(device: GPUDevice, shader: PrintedShader): Promise<void> {
  const [module, refusal] = createModule(device, shader.code);
  const error = await refusal;
  if (!error) return;
  const errors = (await module.getCompilationInfo()).messages.filter(({ type }) => type === 'error');
  if (errors.length === 0) throw new InputError(`the adapter refused the stages: ${firstLine(error)}`);
  throw new ShaderError(errors.map((each) => diagnosticAt(shader.sourceOf(each.offset), firstLine(each))));
}
