// Moves the threshold figure between the stops that the build worked out.

const SLOP = 12;

// A finger that scrolls the page moves a little before the browser takes it over.
function makeDraggable(element, follow) {
  let pressed, dragging;
  element.classList.add("draggable");
  element.addEventListener("click", follow);
  element.addEventListener("pointerdown", (event) => ([pressed, dragging] = [event, false]));
  element.addEventListener("pointermove", (event) => {
    if (!event.buttons || !pressed) return;
    const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY].map(Math.abs);
    dragging ||= event.pointerType === "mouse" || across > Math.max(SLOP, 2 * down);
    if (dragging) follow(event);
  });
}

for (const controls of document.querySelectorAll(".threshold")) {
  const stops = JSON.parse(controls.querySelector("script").textContent);
  const slider = controls.querySelector("input");
  const plot = controls.closest("figure").querySelector("svg");
  const part = (name) => plot.querySelector(`[data-part="${name}"]`);
  const area = part("area").getBBox();
  const drawn = stops[slider.defaultValue].shares;
  const track = slider.parentElement;

  function update() {
    const stop = stops[slider.value];
    slider.setAttribute("aria-valuetext", stop.threshold);
    controls.querySelector('[data-shows="threshold"]').textContent = stop.threshold;
    const across = (stop.shares.reviewed - drawn.reviewed) * area.width;
    for (const meter of controls.querySelectorAll(".meter")) {
      const name = meter.dataset.meter;
      meter.style.setProperty("--share", stop.shares[name]);
      for (const text of meter.querySelectorAll("[data-shows]")) {
        text.textContent = stop[text.dataset.shows][name];
      }
      const down = name === "reviewed" ? 0 : (drawn[name] - stop.shares[name]) * area.height;
      part(name).style.translate = `${across}px ${down}px`;
    }
  }

  makeDraggable(plot, ({ clientX }) => {
    const { left, width } = part("area").getBoundingClientRect();
    const distances = stops.map(({ shares }) => Math.abs(left + shares.reviewed * width - clientX));
    slider.value = distances.indexOf(Math.min(...distances));
    update();
  });
  makeDraggable(track, ({ clientX, target }) => {
    if (target === slider) return;
    const { left, width } = slider.getBoundingClientRect();
    slider.value = Math.round((slider.max * (clientX - left)) / width);
    update();
  });

  // The caption tells of the starting threshold, so its line stays behind, faintly.
  const start = part("reviewed").cloneNode();
  start.dataset.part = "start";
  start.style.opacity = 0.25;
  part("reviewed").before(start);
  slider.hidden = controls.querySelector(".hint").hidden = false;
  slider.addEventListener("input", update);
  update();
}
