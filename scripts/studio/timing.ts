// The browser's half of the frame-time benchmark.
import {
  AmbientLight,
  AnimationMixer,
  DirectionalLight,
  Mesh,
  MeshPhongMaterial,
  type MeshStandardMaterial,
  NoColorSpace,
  Scene,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { EFFECTS } from '../../renderer/viewport/effects/all';
import { LOOKS } from '../../renderer/viewport/looks/all';
import { Studio, type Take } from './studio';

const WARMING_FRAMES = 2;

export class TimedStudio extends Studio {
  readonly looks = LOOKS.map(({ id, label }) => [id, label] as const);
  readonly effects = EFFECTS.map(({ id, label }) => [id, label] as const);

  /** Milliseconds for each frame of a run through the clip. */
  time(take: Take, frames: number): number[] {
    this.arrange(take);
    return this.timed(frames, (phase) => this.draw({ ...take, phase: take.phase === undefined ? undefined : phase }));
  }

  /** The same, for the model as three alone draws it: Phong materials, two lights and its own skinning. */
  async plainScene(glb: Uint8Array): Promise<(take: Take, frames: number) => number[]> {
    const { scene: model, animations } = await new GLTFLoader().parseAsync(glb.slice().buffer, '');
    model.traverse((object) => {
      if (!(object instanceof Mesh)) return;
      const { color, map, vertexColors } = object.material as MeshStandardMaterial;
      if (map) Object.assign(map, { colorSpace: NoColorSpace, anisotropy: 8 });
      object.material = new MeshPhongMaterial({ color, map, vertexColors });
    });
    const scene = new Scene().add(model, new AmbientLight(), new DirectionalLight());
    const mixer = new AnimationMixer(model);
    const [clip] = animations;
    if (clip) mixer.clipAction(clip).play();
    return (take, frames) => {
      this.arrange(take);
      return this.timed(frames, (phase) => {
        mixer.setTime(phase * (clip?.duration ?? 0));
        this.renderer.render(scene, this.camera);
      });
    };
  }

  private timed(frames: number, draw: (phase: number) => void): number[] {
    const gl = this.renderer.getContext();
    return Array.from({ length: WARMING_FRAMES + frames }, (_, frame) => {
      const started = performance.now();
      draw(frame / (WARMING_FRAMES + frames));
      // Reading a pixel waits for the GPU to finish.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      return performance.now() - started;
    }).slice(WARMING_FRAMES);
  }
}
