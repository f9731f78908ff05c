// One job's events. The socket replays from the last event seen, so a dropped connection loses nothing.
export const job = { metrics: [], reports: {} };

const OPEN = ["waiting", "running"];

function take({ name, data }) {
  // A job that starts again reports its curves again, from its checkpoint.
  if (name === "state" && data === "running") Object.assign(job, { metrics: [], reports: {} });
  if (name === "metric") job.metrics.push(data);
  else job.reports[name] = data;
}

function showProgress() {
  const { progress, state, device } = job.reports;
  const box = document.querySelector("[data-progress]");
  if (!box || state !== "running") return;
  const count = progress?.total > 1 ? `: ${progress.done} of ${progress.total}` : "";
  const seconds = Math.ceil(progress?.seconds_left ?? 0);
  const left = seconds ? `. About ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left` : "";
  box.querySelector("[data-stage]").textContent = (progress?.stage ?? "Starting") + count + (device ? `, on ${device.toUpperCase()}` : "") + left;
  box.querySelector(".progress-bar").style.width = `${progress ? (100 * progress.done) / progress.total : 0}%`;
}

export function watch(element) {
  let after = 0;
  let open = element.hasAttribute("data-open");
  const connect = () => {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${element.dataset.socket}?after=${after}`);
    socket.onmessage = ({ data }) => {
      const events = JSON.parse(data);
      after = events.at(-1).id;
      events.forEach(take);
      showProgress();
      document.dispatchEvent(new CustomEvent("job", { detail: new Set(events.map(({ name }) => name)) }));
      if (!job.reports.state || OPEN.includes(job.reports.state)) return;
      socket.onclose = null;
      socket.close();
      if (open) htmx.ajax("GET", location.href, { target: "#outcome", select: "#outcome", swap: "outerHTML" });
      open = false;
    };
    socket.onclose = ({ code }) => (code === 4403 ? location.reload() : setTimeout(connect, 1000));
  };
  connect();
}
