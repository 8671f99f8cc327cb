// Each replay holds all its frames, and shows the one that its slider is at.
for (const replay of document.querySelectorAll(".replay")) {
  const frames = [...replay.querySelectorAll(".frame")];
  const slider = replay.querySelector("input");
  const button = replay.querySelector("button");
  const time = (frame) => Number(frame.dataset.time);
  let request = 0;

  const show = (index) => {
    slider.value = index;
    frames.forEach((frame, at) => frame.classList.toggle("shown", at === index));
    replay.querySelector("output").textContent = `${time(frames[index]).toFixed(2)} s, ${frames[index].dataset.state}`;
  };
  const pause = () => {
    cancelAnimationFrame(request);
    request = 0;
    button.textContent = "Play";
  };
  const play = () => {
    const from = slider.valueAsNumber === frames.length - 1 ? 0 : time(frames[slider.valueAsNumber]);
    const start = performance.now();
    const advance = () => {
      const now = from + (performance.now() - start) / 1000;
      const index = frames.findLastIndex((frame) => time(frame) <= now);
      show(index);
      if (index === frames.length - 1) pause();
      else request = requestAnimationFrame(advance);
    };
    button.textContent = "Pause";
    advance();
  };

  slider.addEventListener("input", () => {
    pause();
    show(slider.valueAsNumber);
  });
  button.addEventListener("click", () => (request ? pause() : play()));
  show(slider.valueAsNumber);
}
