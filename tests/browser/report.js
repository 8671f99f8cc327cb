// Works the report of tests/fixtures/unfair_boss.tscn, and replaces the page with what was wrong.
(async () => {
  const faults = [];
  const check = (holds, fault) => holds || faults.push(fault);
  const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const isDrawn = (element) => element.getBoundingClientRect().width > 0;
  // A headless browser that runs on virtual time draws no frames.
  window.requestAnimationFrame = (callback) => setTimeout(callback, 16);
  window.cancelAnimationFrame = clearTimeout;

  const name = `<img src=x onerror="document.title='run'">`;
  check(document.body.innerText.includes(name), "the attack's name is not shown as text");
  check(document.images.length === 0 && document.title !== "run", "the attack's name became markup");
  check(performance.getEntriesByType("resource").length === 0, "the page loaded another file");
  const verdicts = [...document.querySelectorAll(".verdict")].map((cell) => cell.innerText.trim());
  check(verdicts.join() === "unfair,fair,fair", `the verdicts are ${verdicts}`);

  const replays = [...document.querySelectorAll(".replay")];
  const findings = document.querySelectorAll(".finding").length;
  check(findings === 2 && replays.length === 2, `${findings} findings have ${replays.length} replays`);
  const parts = (kind) => [...replays[0].querySelectorAll(`.frame .${kind}`)].filter(isDrawn);
  check(["body", "volume", "player"].every((kind) => parts(kind).length === 1), "the hit is not on show");

  for (const replay of replays) {
    const [slider, button] = [replay.querySelector("input"), replay.querySelector("button")];
    const frames = [...replay.querySelectorAll(".frame")];
    const shown = () => frames.flatMap((frame, index) => (isDrawn(frame) ? [index] : [])).join();
    for (const index of [frames.length - 1, 3, 0]) {
      slider.value = index;
      slider.dispatchEvent(new Event("input"));
      check(shown() === String(index), `the slider at ${index} shows ${shown()}`);
    }
    check(replay.querySelector("output").textContent.startsWith("0.0"), "the time is not shown");
    button.click();
    await wait(300);
    button.click();
    const paused = shown();
    await wait(300);
    check(Number(paused) > 0 && shown() === paused, `Play and Pause led to ${paused} and ${shown()}`);
  }
  document.body.textContent = `Faults: ${faults.join("; ") || "none"}.`;
})();
