// Runs in the browser: mounts one level in a bare page, and lets a test look inside it.
import { mountLevel } from "../../runtime/arcade/canvas/index.ts";
import { Simulation } from "../../runtime/arcade/index.ts";
import { stateOf } from "./state.js";

const probe = { played: [], music: [], result: null, stateOf };
window.probe = probe;

const { step } = Simulation.prototype;
Simulation.prototype.step = function (inputs) {
  probe.simulation = this;
  step.call(this, probe.replay ? probe.replay[this.tick] : inputs);
  if (this.outcome !== undefined) probe.finalState ??= stateOf(this);
};

probe.mount = (bundle, start) => {
  probe.level = mountLevel(document.querySelector("#host"), bundle, start, {
    play: (sound) => probe.played.push(sound),
    music: (sound) => probe.music.push(sound),
    hold: () => {},
    output: () => probe.output,
  });
  probe.level.result.then((result) => {
    probe.result = result;
  });
};
