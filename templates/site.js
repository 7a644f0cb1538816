// A result's page: redraws its chart so that runs can be read off and the dates narrowed, and lists
// the runs of that range. Without it the page keeps its fixed chart, its table and its CSV.
"use strict";

(() => {
  const source = document.getElementById("chart-data");
  // A cache can pair this page with another night's runs.js, whose runs would be the wrong ones.
  if (typeof SITE_RUNS === "undefined" || SITE_RUNS.stamp !== source.dataset.stamp) return;

  const DAY = 86400;
  const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const SERIES_COLOURS = 8;
  const MARK_PAINTS = { worse: "bad", better: "good", accepted: "muted", environment: "muted" };
  const { byDate, nights, machines } = SITE_RUNS;
  const data = JSON.parse(source.textContent);
  const figure = document.getElementById("summary-history");
  const paintOf = (machine) => `series${(machine % SERIES_COLOURS) + 1}`;

  const lines = data.lines.map(({ machine, values }) => ({
    name: machines[machine].name,
    paint: paintOf(machine),
    points: values.split(",").map((text, run) => ({ ...machines[machine].runs[run], value: parseFloat(text) })),
  }));
  const measured = lines.flatMap((line) => line.points).filter((point) => !isNaN(point.value));
  const extentOf = (numbers) =>
    numbers.reduce(([low, high], n) => [Math.min(low, n), Math.max(high, n)], [Infinity, -Infinity]);
  const whole = extentOf(measured.map((point) => point.x));
  if (whole[0] === whole[1]) return;

  let range = whole;
  let view = null; // the drawing's scales and its visible runs
  let chosen = null; // the night whose values are shown

  function html(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function svg(parent, tag, attributes, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return parent.appendChild(element);
  }

  // As the page's tables write them: three significant digits, or every whole digit.
  function formatNumber(value) {
    const digits = Math.abs(value) >= 99.95 || value === 0
      ? { maximumFractionDigits: 0 }
      : { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
    return value.toLocaleString("en", digits).replace("-", "−");
  }

  const withUnit = (text) => (/^[%×]?$/.test(data.unit) ? text + data.unit : `${text}\u00a0${data.unit}`);
  const isoDay = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 10);
  const isInRange = (point) => point.x >= range[0] && point.x <= range[1];

  // Axes

  function roundStep(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * [1, 2, 5, 10].find((factor) => factor * power >= least * 0.999);
  }

  function multiplesOf(step, low, high) {
    const first = Math.ceil(low / step - 1e-9);
    return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
  }

  function valueAxis([least, most]) {
    const text = (value) =>
      value.toLocaleString("en", { maximumSignificantDigits: 8, notation: most >= 1e7 ? "compact" : "standard" })
        .replace("-", "−");
    if (least > 0 && most / least > 50) {
      const low = Math.floor(Math.log10(least)), high = Math.ceil(Math.log10(most));
      const ticks = multiplesOf(Math.ceil((high - low) / 6), low, high).map((power) => 10 ** power);
      return { ticks, text, share: (value) => (Math.log10(value) - low) / (high - low) };
    }
    const margin = most - least > Math.abs(most) * 1e-6 ? 0 : Math.abs(most) * 0.1 || 1;
    const step = roundStep((most - least + 2 * margin) / 6);
    const low = Math.floor((least - margin) / step) * step, high = Math.ceil((most + margin) / step) * step;
    return { ticks: multiplesOf(step, low, high), text, share: (value) => (value - low) / (high - low) };
  }

  function monthTicks(least) {
    const step = [1, 2, 3, 6, 12, 24, 60, 120].find((months) => months * 30.44 * DAY >= least) ?? 1200;
    const [first, last] = range.map((seconds) => new Date(seconds * 1000).getUTCFullYear() * 12);
    return multiplesOf(step, first, last + 11).map((month) => {
      const year = Math.floor(month / 12);
      return { x: Date.UTC(year, month % 12) / 1000, text: step < 12 ? `${MONTHS[month % 12]} ${year}` : year };
    });
  }

  function runTicks(most) {
    const spansDays = byDate && range[1] - range[0] >= DAY;
    const least = Math.max((range[1] - range[0]) / most, spansDays ? DAY : 0);
    if (!byDate) {
      return multiplesOf(Math.max(1, roundStep(least)), ...range).map((x) => ({ x, text: nights[x].name }));
    }
    const step = [1 / 24, 1 / 8, 1 / 4, 1 / 2, 1, 2, 7, 14].map((days) => Math.round(days * DAY)).find((s) => s >= least);
    if (!step) return monthTicks(least).filter(isInRange);
    const monday = 4 * DAY;
    return multiplesOf(step, range[0] - monday, range[1] - monday).map((offset) => {
      const x = offset + monday, date = new Date(x * 1000);
      const text = x % DAY ? date.toISOString().slice(11, 16) : `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`;
      return { x, text };
    });
  }

  // The drawing

  function textWidth(root, text) {
    const probe = svg(root, "text", {}, text);
    const width = probe.getComputedTextLength();
    probe.remove();
    return width;
  }

  function drawAxes(root, values) {
    const { area, x, y } = view;
    const title = data.unit && data.unit !== data.measure ? `${data.measure} (${data.unit})` : data.measure;
    svg(root, "text", { x: 0, y: 12, class: "f-ink" }, title);
    for (const value of values.ticks) {
      svg(root, "line", { x1: area.left, x2: area.right, y1: y(value), y2: y(value), class: "s-hairline" });
      svg(root, "text", { x: area.left - 8, y: y(value) + 4.5, "text-anchor": "end", class: "f-muted" }, values.text(value));
    }
    svg(root, "line", { x1: area.left, x2: area.right, y1: area.bottom, y2: area.bottom, class: "s-quiet" });
    for (const tick of runTicks(Math.max(2, (area.right - area.left) / 85))) {
      const half = textWidth(root, tick.text) / 2;
      const centre = Math.min(Math.max(x(tick.x), half), view.width - half);
      svg(root, "line", { x1: x(tick.x), x2: x(tick.x), y1: area.bottom, y2: area.bottom + 4, class: "s-quiet" });
      svg(root, "text", { x: centre, y: area.bottom + 19, "text-anchor": "middle", class: "f-muted" }, tick.text);
    }
  }

  function drawBands(root) {
    const { area, x, y } = view;
    for (const { machine, box: [from, to, low, high] } of data.bands) {
      const left = x(Math.max(from, range[0])), right = x(Math.min(to, range[1]));
      const top = Math.max(y(high), area.top), bottom = Math.min(y(low), area.bottom);
      if (right > left && bottom > top) {
        svg(root, "rect", { x: left, y: top, width: right - left, height: bottom - top, class: `f-${paintOf(machine)}`, opacity: 0.16 });
      }
    }
  }

  function drawLine(root, line) {
    const { area, x, y } = view;
    const points = line.points.filter(isInRange);
    const isGap = (point) => !point || isNaN(point.value);
    const path = points.map((point, i) =>
      isGap(point) ? "" : `${isGap(points[i - 1]) ? "M" : "L"}${x(point.x).toFixed(1)} ${y(point.value).toFixed(1)}`);
    const isSparse = points.length < (area.right - area.left) / 8;
    svg(root, "path", { d: path.join(""), fill: "none", class: `s-${line.paint}`, "stroke-width": isSparse ? 1.6 : 1.3, "stroke-linejoin": "round" });
    points.forEach((point, i) => {
      if (!isGap(point) && (isSparse || (isGap(points[i - 1]) && isGap(points[i + 1])))) {
        svg(root, "circle", { cx: x(point.x), cy: y(point.value), r: 2.4, class: `f-${line.paint}` });
      }
    });
  }

  // A label takes the first of the rows above the plot that has room; without room it is left out.
  function placeLabels(root, left, right, width) {
    const rows = [[], [], []];
    const at = (value) => left + ((value - range[0]) / (range[1] - range[0])) * (right - left);
    return data.marks.filter(isInRange).map((mark) => {
      const length = mark.label ? textWidth(root, mark.label) * 0.92 + 10 : Infinity;
      const start = at(mark.x) + length <= width ? at(mark.x) : at(mark.x) - length;
      const row = start < 0 ? -1 : rows.findIndex((taken) => taken.every(([a, b]) => start >= b || start + length <= a));
      rows[row]?.push([start, start + length]);
      return { ...mark, row, start };
    });
  }

  function drawMarks(root, marks) {
    const { area, x } = view;
    const baseline = (mark) => area.top - 7 - 15 * mark.row;
    for (const mark of marks) {
      const top = mark.row < 0 ? area.top : baseline(mark) - 10;
      const dashes = mark.kind === "environment" ? "3 3" : "none";
      svg(root, "line", { x1: x(mark.x), x2: x(mark.x), y1: top, y2: area.bottom, class: `s-${MARK_PAINTS[mark.kind]}`, "stroke-dasharray": dashes, opacity: 0.8 });
    }
    for (const mark of marks.filter(({ row }) => row >= 0)) {
      svg(root, "text", { x: mark.start + 5, y: baseline(mark), class: `mark-label f-${MARK_PAINTS[mark.kind]}-text` }, mark.label);
    }
  }

  function drawNamesAtEnds(root, named) {
    const ends = named
      .map((line) => ({ line, last: line.points.findLast((point) => isInRange(point) && !isNaN(point.value)) }))
      .filter(({ last }) => last)
      .sort((a, b) => a.last.value - b.last.value);
    let lowest = view.area.bottom + 14;
    for (const { line, last } of ends) {
      lowest = Math.min(lowest - 14, view.y(last.value) + 4.5);
      svg(root, "text", { x: view.area.right + 9, y: lowest, class: `f-${line.paint}-text`, "font-weight": 600 }, line.name);
    }
  }

  // Returns its height.
  function drawLegend(root, named, width) {
    let left = 0, baseline = 30;
    for (const line of named) {
      const length = textWidth(root, line.name) + 34;
      if (left && left + length > width) [left, baseline] = [0, baseline + 17];
      svg(root, "rect", { x: left, y: baseline - 6, width: 14, height: 3, class: `f-${line.paint}` });
      svg(root, "text", { x: left + 19, y: baseline, class: "f-ink" }, line.name);
      left += length;
    }
    return baseline - 12;
  }

  function draw() {
    const width = explorer.clientWidth;
    const root = drawing;
    root.replaceChildren();
    const visible = measured.filter(isInRange);
    const values = valueAxis(extentOf((visible.length ? visible : measured).map((point) => point.value)));
    const named = lines.filter((line) => line.name);
    const nameWidth = Math.max(0, ...named.map((line) => textWidth(root, line.name) * 1.08 + 10));
    const hasLegend = nameWidth > width / 6 || named.length > SERIES_COLOURS;
    const left = Math.max(...values.ticks.map((value) => textWidth(root, values.text(value)))) + 9;
    const right = width - (hasLegend ? 4 : Math.max(nameWidth, 4));
    const marks = placeLabels(root, left, right, width);
    const labelRows = Math.max(0, ...marks.map((mark) => mark.row + 1));
    const top = 26 + (hasLegend ? drawLegend(root, named, width) : 0) + 15 * labelRows;
    const area = { left, right, top, bottom: top + Math.min(290, Math.max(190, width * 0.3)) };
    root.setAttribute("width", width);
    root.setAttribute("height", area.bottom + 26);
    view = {
      width, area, visible,
      x: (value) => left + ((value - range[0]) / (range[1] - range[0])) * (right - left),
      y: (value) => area.bottom - values.share(value) * (area.bottom - top),
      valueAt: (pixel) => range[0] + ((pixel - left) / (right - left)) * (range[1] - range[0]),
    };
    drawAxes(root, values);
    drawBands(root);
    drawMarks(root, marks);
    lines.forEach((line) => drawLine(root, line));
    if (!hasLegend) drawNamesAtEnds(root, named);
    view.cursor = svg(root, "g", {});
    choose(null);
  }

  // Reading a run off the chart

  const linkOrText = (text, href) => (href ? html("a", { href }, text) : text);
  const reportLink = (point) => point?.report && source.dataset.root + point.report;

  function choose(night, isPinned = false) {
    chosen = night;
    view.cursor.replaceChildren();
    readout.hidden = night === null;
    readout.classList.toggle("is-pinned", isPinned);
    if (night === null) return;
    const { name, commit, commitLink } = nights[night];
    readout.replaceChildren(html("div", {}, html("b", {}, name), ...(commit ? [" · ", linkOrText(commit, commitLink)] : [])));
    const at = view.x(view.visible.find((point) => point.night === night).x);
    svg(view.cursor, "line", { x1: at, x2: at, y1: view.area.top, y2: view.area.bottom, class: "s-quiet" });
    for (const line of lines) {
      const point = line.points.find((candidate) => candidate.night === night && view.visible.includes(candidate));
      if (!point) continue;
      svg(view.cursor, "circle", { cx: view.x(point.x), cy: view.y(point.value), r: 4.5, class: `f-${line.paint} s-paper`, "stroke-width": 1.5 });
      const report = reportLink(point) ? [" · ", linkOrText("report", reportLink(point))] : [];
      readout.append(html("div", {}, line.name ? `${line.name}: ` : "", html("b", {}, withUnit(formatNumber(point.value))), ...report));
    }
    const fitsRight = at + 14 + readout.offsetWidth <= view.width;
    readout.style.left = `${Math.max(0, fitsRight ? at + 14 : at - 14 - readout.offsetWidth)}px`;
    readout.style.top = `${view.area.top + 4}px`;
  }

  const pixelOf = (event) => event.clientX - drawing.getBoundingClientRect().left;

  function nightNear(event) {
    const distance = (point) => Math.abs(view.x(point.x) - pixelOf(event));
    return view.visible.reduce((best, point) => (distance(point) < distance(best) ? point : best), view.visible[0])?.night ?? null;
  }

  function onKey(event) {
    const order = [...new Set(view.visible.map((point) => point.night))].sort((a, b) => a - b);
    const index = chosen === null ? order.length : order.indexOf(chosen);
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: order.length - 1 }[event.key];
    if (event.key === "Escape") choose(null);
    if (target === undefined || !order.length) return;
    event.preventDefault();
    choose(order[Math.min(Math.max(target, 0), order.length - 1)], true);
  }

  function listen() {
    const LEAST_DRAG = 8;
    let dragStart = null;
    const isDrag = (event) => dragStart !== null && Math.abs(pixelOf(event) - dragStart) > LEAST_DRAG;
    const isPinned = () => readout.classList.contains("is-pinned");
    drawing.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse") return;
      dragStart = pixelOf(event);
      drawing.setPointerCapture(event.pointerId);
    });
    drawing.addEventListener("pointermove", (event) => {
      if (isDrag(event)) {
        const { top, bottom } = view.area;
        choose(null);
        svg(view.cursor, "rect", { x: Math.min(dragStart, pixelOf(event)), y: top, width: Math.abs(pixelOf(event) - dragStart), height: bottom - top, class: "selection" });
      } else if (event.pointerType !== "mouse" || !isPinned()) {
        choose(nightNear(event), event.pointerType !== "mouse");
      }
    });
    drawing.addEventListener("pointerup", (event) => {
      if (isDrag(event)) setRange(...extentOf([dragStart, pixelOf(event)].map(view.valueAt)));
      else choose(nightNear(event), event.pointerType !== "mouse" || !isPinned());
      dragStart = null;
    });
    drawing.addEventListener("pointerleave", () => isPinned() || choose(null));
    explorer.addEventListener("keydown", onKey);
    document.addEventListener("pointerdown", (event) => explorer.contains(event.target) || choose(null));
    new ResizeObserver(() => explorer.clientWidth && explorer.clientWidth !== view.width && draw()).observe(explorer);
  }

  // The table of runs

  const table = document.querySelector("#runs-list table");
  const writtenRows = [...table.tBodies[0].rows];
  const hasCommits = table.tHead.rows[0].cells.length > lines.length + 2;
  const writtenRowOf = new Map(data.listed.map((night, i) => [night, writtenRows[i]]));
  let listsAll = false;

  function rowFor(night) {
    const { name, commit, commitLink } = nights[night];
    const points = lines.map((line) => line.points.find((point) => point.night === night && !isNaN(point.value)));
    const contents = [
      name,
      ...(hasCommits ? [linkOrText(commit ?? "–", commitLink)] : []),
      ...points.map((point) => (point ? linkOrText(formatNumber(point.value), reportLink(point)) : "–")),
      "",
    ];
    const headers = table.tHead.rows[0].cells;
    return html("tr", {}, ...contents.map((content, i) => html("td", { className: headers[i].className }, content)));
  }

  function listRuns() {
    const isWhole = range[0] === whole[0] && range[1] === whole[1];
    const inRange = new Set(lines.flatMap((line) => line.points).filter(isInRange).map((point) => point.night));
    const withValues = new Set(view.visible.map((point) => point.night));
    const listed = nights.map((_, night) => night).reverse()
      .filter((night) => withValues.has(night) || (writtenRowOf.has(night) && (isWhole || inRange.has(night))));
    const rows = isWhole && !listsAll ? writtenRows : listed.map((night) => writtenRowOf.get(night) ?? rowFor(night));
    more.hidden = rows.length >= listed.length;
    more.textContent = `List all ${listed.length} runs`;
    table.dispatchEvent(new CustomEvent("rows", { detail: rows }));
  }

  // The range of dates

  function setRange(from, to) {
    const wanted = [Math.max(from, whole[0]), Math.min(to, whole[1])];
    if (wanted[0] < wanted[1]) range = wanted;
    for (const { button, start } of presets) button.setAttribute("aria-pressed", start === range[0] && range[1] === whole[1]);
    if (byDate) dateInputs.forEach((input, end) => input === document.activeElement || (input.value = isoDay(range[end])));
    draw();
    listRuns();
  }

  // The address keeps a range that was typed, so that it can be sent to someone.
  function applyDates(from, to) {
    const start = Date.parse(from) / 1000, end = Date.parse(to) / 1000 + DAY - 1;
    setRange(isNaN(start) ? whole[0] : start, isNaN(end) ? whole[1] : end);
  }

  const spans = byDate
    ? [["30 days", 30 * DAY], ["90 days", 90 * DAY], ["1 year", 365 * DAY]]
    : [["30 runs", 29], ["100 runs", 99]];
  const presets = [...spans.filter(([, span]) => span < whole[1] - whole[0]), ["All", Infinity]].map(([text, span]) => {
    const start = Math.max(whole[0], whole[1] - span);
    return { start, button: html("button", { type: "button", onclick: () => setRange(start, whole[1]) }, text) };
  });
  const dateInputs = !byDate ? [] : ["From", "To"].map((ariaLabel) =>
    html("input", {
      type: "date", ariaLabel, min: isoDay(whole[0]), max: isoDay(whole[1]),
      onchange() {
        const [from, to] = dateInputs.map((input) => input.value);
        applyDates(from, to);
        history.replaceState(null, "", `?${new URLSearchParams({ from, to })}`);
      },
    }));

  const readout = html("div", { className: "readout", role: "status", hidden: true });
  const explorer = html("div", {
    className: "explorer", tabIndex: 0, role: "group",
    ariaLabel: "The chart. The left and right arrow keys read one run after another.",
  }, readout);
  const drawing = svg(explorer, "svg", { role: "img", "aria-label": figure.querySelector("svg").getAttribute("aria-label") });
  const more = html("button", { type: "button", className: "more", onclick: () => { listsAll = true; listRuns(); } });
  const dates = byDate ? [html("span", {}, dateInputs[0], " to ", dateInputs[1])] : [];
  const picture = new XMLSerializer().serializeToString(figure.querySelector("svg"));

  figure.classList.add("is-explored");
  figure.prepend(html("div", { className: "ranges" }, ...presets.map(({ button }) => button), ...dates), explorer);
  figure.querySelector("figcaption").append(" Drag across the chart to narrow it. ", html("a", {
    href: `data:image/svg+xml,${encodeURIComponent(picture.replace("<svg ", '<svg font-family="Inter, sans-serif" '))}`,
    download: location.pathname.split("/").pop().replace(/(\.html)?$/, ".svg"),
  }, "SVG"));
  table.closest("figure").append(more);
  const query = new URLSearchParams(byDate ? location.search : "");
  applyDates(query.get("from"), query.get("to"));
  listen();
  document.fonts.ready.then(draw);
})();
