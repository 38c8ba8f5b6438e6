import { quackSamples, SAMPLE_RATE, splashSamples } from './synthesis';

const SOURCES = { quack: quackSamples, splash: splashSamples };

interface Voice {
  readonly gain: number;
  /** 1 is the sound's own pitch. */
  readonly pitch: number;
  /** From -1 on the left to 1 on the right. */
  readonly pan: number;
}

/** The audio device is opened for the first sound, so a muted pool never touches it. */
export class Sounds {
  private context: AudioContext | undefined;
  private readonly buffers: Partial<Record<keyof typeof SOURCES, AudioBuffer>> = {};

  play(name: keyof typeof SOURCES, { gain, pitch, pan }: Voice): void {
    this.context ??= new AudioContext();
    this.buffers[name] ??= bufferOf(SOURCES[name]());
    const { context } = this;
    const source = new AudioBufferSourceNode(context, { buffer: this.buffers[name], playbackRate: pitch });
    source.connect(new GainNode(context, { gain })).connect(new StereoPannerNode(context, { pan })).connect(context.destination);
    source.start();
  }

  dispose(): void {
    void this.context?.close();
  }
}

function bufferOf(samples: Float32Array<ArrayBuffer>): AudioBuffer {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}
