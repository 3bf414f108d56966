// The stack on which a stage saves its live values before a call that can run it again.
import constants::FRAME_WORDS;
import super::bindings::work;

var<private> frameTop: u32;
var<private> threadIndex: u32;
var<private> framesAt: u32;

// For stacks past WGSL's limit on private memory.
fn storageFrameWord(address: u32) -> u32 {
  @if(PROBE) return atomicLoad(&work.words[work.settings.framesAt + threadIndex * FRAME_WORDS + address]);
  @else return work.frames[threadIndex * FRAME_WORDS + address];
}

fn setStorageFrameWord(address: u32, word: u32) {
  @if(PROBE) atomicStore(&work.words[work.settings.framesAt + threadIndex * FRAME_WORDS + address], word);
  @else work.frames[threadIndex * FRAME_WORDS + address] = word;
}

// In the staged schedule they follow the rest of a sample's state.
fn pooledFrameWord(address: u32) -> u32 {
  return super::staged::poolWord(framesAt + address);
}

fn setPooledFrameWord(address: u32, word: u32) {
  super::staged::setPoolWord(framesAt + address, word);
}
