// compare.html: any two runs side by side. It loads the list of runs, the two runs' values and their
// machines' results. The program has worked out each value's noise and each result's steps, and this
// only combines them, as verdict_between and src/site/pair_page.c do. It builds on report.js
// and site.js.
"use strict";

(async () => {
  const DAY = 86400, SHORTEST_HASH = 6, MOST_CHANGES = 3, SHORTEST_FULL_BAR = 1.25, LONGEST_BAR = 5, LONGEST_UNWRAPPED = 50;
  const { stamp } = document.currentScript.dataset;
  const output = element("div", { id: "comparison" });
  const complaint = (text) => element("p", { className: "callout is-warning", role: "alert" }, text);
  document.querySelector("#summary header").after(output);

  // Loading

  const loaded = new Map(), scalesByUnit = new Map();

  function load(file) {
    if (!loaded.has(file)) {
      loaded.set(file, new Promise((resolve, reject) => {
        const script = element("script", { src: `${file}?${stamp}` });
        script.onerror = () => {
          loaded.delete(file);
          reject(new Error(`${file} could not be loaded. If the site has just been updated, reload this page.`));
        };
        script.onload = () => (script.content && (script.content.stamp ?? stamp) === stamp ? resolve(script.content) : script.onerror());
        document.head.append(script);
      }));
    }
    return loaded.get(file);
  }

  // By the hash that ends each result's address.
  function readingsOf({ entries, isLittleEndian }) {
    const bytes = new DataView(Uint8Array.from(atob(entries), (letter) => letter.charCodeAt(0)).buffer);
    const readings = new Map();
    for (let at = 0; at < bytes.byteLength; at += 24) {
      readings.set(bytes.getFloat64(at, isLittleEndian), {
        value: bytes.getFloat64(at + 8, isLittleEndian),
        below: bytes.getFloat32(at + 16, isLittleEndian),
        above: bytes.getFloat32(at + 20, isLittleEndian),
      });
    }
    return readings;
  }

  async function loadSide({ machine, run }) {
    const [{ results, scales }, values] = await Promise.all([load(machine.file), load(machine.runs[run].file)]);
    for (const entry of Object.entries(scales)) scalesByUnit.set(...entry);
    return { machine, run, results, isPartial: values.isPartial, readings: readingsOf(values) };
  }

  let machines, outcomes;
  try {
    ({ machines, outcomes } = await load("compare/runs.js"));
  } catch (error) {
    output.append(complaint(error.message));
    return;
  }
  if (machines.flatMap((machine) => machine.runs).length < 2) return;

  // Finding the runs that the address names, as --baseline-run and --current-run do

  const isHash = (text) => /^[0-9a-f]+$/.test(text ?? "");

  // A day stands for its last second, and a time without an offset is in UTC.
  function timeOf(name) {
    if (/^@\d+$/.test(name)) return Number(name.slice(1));
    if (/^\d{4}-\d\d-\d\d$/.test(name)) return Date.parse(name) / 1000 + DAY - 1;
    const [, time, offset] = name.match(/^(\d{4}-\d\d-\d\d[T ][\d:.]+)(Z|[+-][\d:]+)?$/) ?? [];
    return time ? Date.parse(time.replace(" ", "T") + (offset ?? "Z")) / 1000 : NaN;
  }

  function hasCommit({ commit }, name) {
    if (!isHash(commit) || !isHash(name)) return commit === name;
    return commit === name || (Math.min(commit.length, name.length) >= SHORTEST_HASH && (commit.startsWith(name) || name.startsWith(commit)));
  }

  function findRun(machine, name, excluded) {
    const tests = [(run) => run.id === name, (run) => hasCommit(run, name), (run) => run.date <= timeOf(name)];
    for (const test of tests) {
      const run = machine.runs.findLastIndex((each) => each !== excluded && test(each));
      if (run >= 0) return { machine, run };
    }
    return null;
  }

  function findMachine(name) {
    const machine = machines.find((each) => each.name === name) ?? machines.find((each) => each.labels === name);
    if (!machine) throw new Error(`This site has no machine “${name}”.`);
    return machine;
  }

  // Unless the address says which machine, a run that `usual` lacks may be that of another.
  function findSide(name, machineName, usual, excluded) {
    const candidates = machineName ? [findMachine(machineName)] : [usual, ...(isNaN(timeOf(name)) ? machines : [])];
    const side = [excluded, null].flatMap((skip) => candidates.map((machine) => findRun(machine, name, skip))).find(Boolean);
    if (side) return side;
    const where = candidates.length < machines.length ? `${candidates[0].name} has` : "This site has";
    throw new Error(isNaN(timeOf(name)) ? `${where} no run, commit or date “${name}”.` : `${where} no run on or before ${name}.`);
  }

  const latestOf = (machine) => ({ machine, run: machine.runs.length - 1 });
  const runOf = ({ machine, run }) => machine.runs[run];
  const usualMachine = machines.find((machine) => !machine.hasStopped && machine.runs.length > 1) ?? machines[0];

  function sidesOf(address) {
    const [machineName, otherName] = [address.get("machine"), address.get("baseline_machine")];
    const current = address.get("current")
      ? findSide(address.get("current"), machineName, usualMachine)
      : latestOf(machineName ? findMachine(machineName) : usualMachine);
    const { machine, run } = current;
    if (address.get("baseline")) return [findSide(address.get("baseline"), otherName, machine, runOf(current)), current];
    if (otherName && findMachine(otherName) !== machine) return [latestOf(findMachine(otherName)), current];
    if (machine.runs.length === 1) return [latestOf(machines.find((other) => other !== machine)), current];
    return [{ machine, run: run === machine.runs.length - 1 ? machine.baseline : Math.max(run - 1, 0) }, current];
  }

  // Judging

  const magnitude = (before, after) =>
    before > 0 && after > 0 ? Math.abs(Math.log(after / before)) : before === after ? 0 : Math.abs((after - before) / before);

  function noiseBetween(before, now) {
    const known = (now.value > before.value ? [before.above, now.below] : [before.below, now.above]).filter((side) => !isNaN(side));
    return known.length ? known.reduce((sum, side) => sum + side) : NaN;
  }

  function outcomeOf(result, before, now) {
    const worseSign = result.better === "higher" ? -1 : 1;
    if (!now) return "missing";
    if (isNaN(now.value)) return "failed";
    if (worseSign * (now.value - result.budget) > 1e-12 * Math.abs(result.budget)) return "overBudget";
    if (!before || isNaN(before.value)) return "new";
    const change = now.value - before.value, size = Math.abs(change) * (1 + 1e-9);
    if (size === 0 || size < result.absolute || size < (result.percent / 100) * Math.abs(before.value)) return "same";
    if (Math.abs(change) <= noiseBetween(before, now) * (1 + 1e-6)) return "inconclusive";
    if (!result.better) return "changed";
    return worseSign * change > 0 ? "worse" : "better";
  }

  function rowsOf(baseline, current) {
    const order = Object.keys(outcomes);
    const results = new Map([...baseline.results, ...current.results].map((result) => [parseInt(result.address.slice(-10), 16), result]));
    return [...results]
      .map(([key, result]) => {
        const before = baseline.readings.get(key), now = current.readings.get(key);
        const [from, to] = [before?.value ?? NaN, now?.value ?? NaN];
        const noise = before && now && !isNaN(from + to) ? noiseBetween(before, now) : NaN;
        return { result, from, to, noise, size: magnitude(from, to) || 0, outcome: outcomeOf(result, before, now) };
      })
      .filter(({ outcome, from }) => outcome !== "missing" || (!isNaN(from) && !current.isPartial))
      .sort((a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome) || (a.size < b.size) - (a.size > b.size));
  }

  // Words

  const formats = [];
  const fixed = (number, decimals) =>
    (formats[decimals] ??= new Intl.NumberFormat("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals })).format(number);
  const count = (number, one, many) => `${fixed(number, 0)} ${number === 1 ? one : many}`;

  // As quantity_of.
  function valueText(value, { unit }) {
    if (isNaN(value)) return "–";
    const scales = (value !== 0 && scalesByUnit.get(unit)) || [{ size: 1, symbol: unit ?? "" }];
    const { size, symbol } = scales.find(({ from }) => Math.abs(value) * (unit === "B" ? 1 : 1.0005) >= from) ?? scales.at(-1);
    const isWhole = (unit === null || unit === "B") && Number.isInteger(value / size);
    return withUnit(isWhole ? fixed(value / size, 0).replace("-", "−") : formatNumber(value / size), symbol);
  }

  function changeText({ result, from, to }) {
    const isPoints = result.unit === "%", change = isPoints ? to - from : (100 * (to - from)) / Math.abs(from);
    if (!isFinite(change)) return "–";
    let decimals = Math.abs(change) < 999.95 || isPoints ? 1 : 0;
    while (!isPoints && 100 + change > 1e-6 && 100 + change <= 0.51 * 10 ** -decimals) decimals++;
    const digits = fixed(Math.abs(change), decimals);
    const sign = digits === "0.0" ? "" : change > 0 ? "+" : "−";
    return sign + digits + (isPoints ? "\u00a0pts" : "%");
  }

  function noiseText({ result, from, noise }) {
    if (isNaN(noise)) return "–";
    if (result.unit === "%") return `${fixed(noise, 1)}\u00a0pts`;
    return from === 0 ? valueText(noise, result) : `${fixed((100 * noise) / Math.abs(from), 1)}%`;
  }

  function averageText(rows) {
    const counted = rows.filter(({ result, from, to }) => result.isGated && result.unit !== "%" && from > 0 && to > 0);
    const logs = counted.map(({ result, from, to }) => Math.log(result.better === "lower" ? from / to : to / from));
    const gain = Math.exp(logs.reduce((sum, each) => sum + each, 0) / logs.length);
    const areTimes = counted.every(({ result }) => result.isTime && result.better === "lower");
    const percent = 100 * Math.abs(areTimes ? 1 / gain - 1 : gain - 1);
    if (counted.length < 2 || percent < 0.05) return "";
    const which = counted.length === rows.length ? "they" : `${fixed(counted.length, 0)} compared results`;
    return areTimes
      ? ` On average, ${which} take ${fixed(percent, 1)}% ${gain > 1 ? "less" : "more"} time.`
      : ` On average, ${which} are ${fixed(percent, 1)}% ${gain > 1 ? "better" : "worse"}.`;
  }

  function lead(rows) {
    const parts = rows[0]?.outcome === "inconclusive" ? [element("b", {}, "No result is clearly worse or better."), " "] : [];
    let told = 0;
    for (const [id, { adjective, tone }] of Object.entries(outcomes)) {
      const number = rows.filter((row) => row.outcome === id).length;
      if (!number) continue;
      if (told) parts.push(told + number === rows.length ? " and " : ", ");
      const words = `${told ? fixed(number, 0) : count(number, "result is", "results are")} ${adjective}`;
      parts.push(tone && tone !== "muted" ? element("span", { className: tone }, words) : words);
      told += number;
    }
    return [...parts, told ? "." : "These runs have no results.", averageText(rows)];
  }

  function notes(baseline, current) {
    if (baseline.machine !== current.machine) return [];
    const [first, last] = [baseline.run, current.run].sort((a, b) => a - b);
    const changes = current.machine.runs.slice(first + 1, last + 1).filter((run) => run.change).map((run) => `${run.change} (${run.day})`);
    const listed = changes.slice(0, MOST_CHANGES);
    if (changes.length > MOST_CHANGES) listed.push(`${changes.length - MOST_CHANGES} more`);
    return [
      ...(baseline.run > current.run ? ["The baseline is the later run. Steps are given as they happened."] : []),
      ...(changes.length ? [`The environment changed between these runs: ${new Intl.ListFormat("en-GB").format(listed)}.`] : []),
    ].map((text) => element("p", { className: "callout is-warning" }, text));
  }

  // The table

  const small = (text) => (text ? [" ", element("small", {}, text)] : []);

  function largestStep({ result, from, to, size, outcome }, baseline, current) {
    const [first, last] = [baseline.run, current.run].sort((a, b) => a - b);
    const rose = to > from === baseline.run < current.run;
    const steps = result.steps.filter(({ run }) => run > first && run <= last);
    const [largest] = steps.filter(({ before, after }) => after > before === rose)
      .sort((a, b) => magnitude(b.before, b.after) - magnitude(a.before, a.after));
    if (!largest || outcome === "same" || !size) return [];
    const others = steps.length > 1 ? `; ${count(steps.length - 1, "other step", "other steps")}` : "";
    return [linkOrText(largest.place, largest.link), ...small(largest.detail + others)];
  }

  function bar(share) {
    const drawing = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    drawing.innerHTML = `<rect width="${Math.max(0.3, 100 * Math.min(share, 1)).toFixed(1)}%" height="100%" rx="1.5"/>`;
    drawing.ariaHidden = true;
    return share > 0 ? [drawing] : [];
  }

  function tableOf(rows, baseline, current) {
    const hasSteps = baseline.machine === current.machine;
    const titles = hasSteps ? ["Baseline", "Current"] : [baseline.machine.name, current.machine.name];
    const columns = [["Result", "prose name"], ["Verdict", "badge"], [titles[0], "number"], [titles[1], "number"],
      ["Change", "number main"], ["Noise", "number"], ["", "bar"], ...(hasSteps ? [["Largest step", "prose"]] : [])];
    const barSize = ({ outcome, size }) => (outcome === "worse" || outcome === "better" ? size : 0);
    const largest = rows.reduce((most, row) => Math.max(most, Math.min(barSize(row), Math.log(LONGEST_BAR))), Math.log(SHORTEST_FULL_BAR));
    const body = element("tbody");
    for (const row of rows) {
      const { result, from, to } = row, { word, tone } = outcomes[row.outcome];
      const cells = [
        [[element("a", { href: `${result.address}.html` }, result.title), ...small(result.note)], "is-long"],
        [[element("span", {}, word)], tone],
        [[valueText(from, result)], "", from],
        [[valueText(to, result)], "", to],
        [[changeText(row)], isNaN(from + to) ? "" : tone],
        [[noiseText(row)], "muted"],
        [bar(barSize(row) / largest), tone],
        [hasSteps ? largestStep(row, baseline, current) : []],
      ].slice(0, columns.length).map(([content, style, amount], column) => {
        const cell = element("td", { className: `${columns[column][1]} ${style ?? ""}` }, ...content);
        if (cell.textContent.length > LONGEST_UNWRAPPED) cell.classList.add("is-long");
        if (amount !== undefined) cell.dataset.sort = amount;
        return cell;
      });
      cells[0].dataset.keywords = result.keywords;
      body.append(element("tr", {}, ...cells));
    }
    const head = element("tr", {}, ...columns.map(([text, className]) => element("th", { scope: "col", className }, ...(text ? [text] : []))));
    const scroller = element("div", { className: "scroll", role: "group", ariaLabel: "Table" }, element("table", {}, element("thead", {}, head), body));
    return element("figure", { className: "table", id: "summary-pair" }, scroller);
  }

  // The controls

  const runLabel = ({ id, day, shortCommit, commit, date }) =>
    [day, shortCommit, date && !commit?.startsWith(id) && !id.startsWith(shortCommit) && id.length <= 16 && id].filter(Boolean).join(" · ");

  function controlsFor(title, runKey, machineKey) {
    const machineList = element("select", { ariaLabel: `${title} machine`, hidden: machines.length < 2 }, ...machines.map(({ name }) => new Option(name)));
    const runList = element("select", { ariaLabel: `${title} run`, className: "run" });
    const name = element("input", { ariaLabel: `${title} by commit, date or run id`, placeholder: "or a commit, date or id", autocapitalize: "off", spellcheck: false });
    const report = element("a", {}, "report");
    const chosenMachine = () => machines[machineList.selectedIndex];
    let listed = null, side = null;

    function show(shown) {
      side = shown;
      machineList.selectedIndex = machines.indexOf(side.machine);
      if (listed !== side.machine) runList.replaceChildren(...side.machine.runs.map((run) => new Option(runLabel(run), run.id)).reverse());
      listed = side.machine;
      runList.value = runOf(side).id;
      report.hidden = !runOf(side).report;
      report.href = runOf(side).report ?? "";
    }

    const choose = (run) => go({ [runKey]: run, [machineKey]: chosenMachine().name });
    runList.onchange = () => choose(runList.value);
    // The other machine's run of the same commit, or else its nearest in time.
    machineList.onchange = () => {
      const { commit, date } = runOf(side), { runs } = chosenMachine();
      const nearest = runs.reduce((best, run) => (Math.abs(run.date - date) <= Math.abs(best.date - date) ? run : best));
      choose((runs.findLast((run) => commit && run.commit === commit) ?? nearest).id);
    };
    name.onchange = () => name.value.trim() && choose(name.value.trim());
    return { show, name, row: element("div", {}, element("b", {}, title), machineList, runList, name, report), choice: () => ({ [runKey]: runOf(side).id, [machineKey]: side.machine.name }) };
  }

  const controls = [controlsFor("Baseline", "baseline", "baseline_machine"), controlsFor("Current", "current", "machine")];
  const verdict = element("p", { className: "lead", role: "status" });
  let latestRequest = 0;

  function go(choice) {
    const chosen = { ...controls[0].choice(), ...controls[1].choice(), ...choice };
    if (machines.length === 1) chosen.machine = null;
    if (machines.length === 1) chosen.baseline_machine = null;
    keepInAddress(chosen);
    render();
  }

  async function render() {
    const request = ++latestRequest;
    output.ariaBusy = true;
    try {
      const address = new URLSearchParams(location.search), sides = sidesOf(address);
      sides.forEach((side, i) => controls[i].show(side));
      for (const { name } of controls) name.value = "";
      if (runOf(sides[0]) === runOf(sides[1])) throw new Error("The baseline and the current run are the same run. Choose another for one of them.");
      const [baseline, current] = await Promise.all(sides.map(loadSide));
      if (request !== latestRequest) return;
      const rows = rowsOf(baseline, current), figure = tableOf(rows, baseline, current);
      const where = baseline.machine === current.machine ? "" : `${current.machine.name} against ${baseline.machine.name}: `;
      verdict.replaceChildren(where, ...lead(rows));
      output.replaceChildren(...notes(baseline, current), figure);
      enhanceTable(figure.querySelector("table"));
      filterSection(figure, address.get("q") ?? "");
    } catch (error) {
      if (request !== latestRequest) return;
      verdict.replaceChildren();
      output.replaceChildren(complaint(error.message));
    }
    output.ariaBusy = false;
  }

  sidesOf(new URLSearchParams()).forEach((side, i) => controls[i].show(side));
  output.before(element("div", { className: "sides" }, ...controls.map(({ row }) => row)), verdict);
  render();
})();
