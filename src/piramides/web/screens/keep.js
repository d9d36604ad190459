// Choosing whether this device keeps a server's page, to play without the server.

import { Refusal, hasBrowserBackend, hasServer, isServerThere } from "../backend/index.js";
import { button, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { loaded } from "../core/lazy.js";
import { recall, remember } from "../core/memory.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { completeTheCopy, keeping, removeTheCopy } from "../offline/keeping.js";
import { frame } from "./frame.js";

/** @returns {Page | undefined} */
export function keepPage() {
  if (!hasServer || !hasBrowserBackend) return;
  const [element, leaving] = [html("div"), new AbortController()];
  const keep = async () => {
    remember("keeps", true);
    refresh();
    const { isPythonReady } = await loaded(import("../offline/index.js"));
    if (isPythonReady()) completeTheCopy();
  };
  const refresh = () =>
    render(element, keepView, { keeping, isWanted: Boolean(recall("keeps")), keep });
  addEventListener("kept", refresh, { signal: leaving.signal });
  refresh();
  return { element, refresh, leave: () => leaving.abort() };
}

async function remove() {
  if (!(await isServerThere())) throw new Refusal("offline", say("page.keep.needs_the_server"));
  await removeTheCopy();
  location.reload();
}

/** @param {{keeping: string, isWanted: boolean, keep: () => unknown}} data */
function keepView({ keeping, isWanted, keep }) {
  const paragraph = (/** @type {string} */ key) => html("p", {}, say(`page.${key}`));
  const isKept = keeping === "kept";
  const title = say(isKept ? "page.keep.kept_title" : "page.keep.title");
  if (keeping === "impossible") return frame(title, paragraph("offline.status.impossible"));
  const status = say(`page.offline.status.${keeping}`);
  const choices = isWanted
    ? [
        link("play", say("page.keep.play"), "#/", "primary"),
        button({ icon: "trash", label: say("page.keep.remove"), run: remove }),
      ]
    : [button({ icon: "download", label: say("page.keep.do"), run: keep, style: "primary" })];
  return frame(
    title,
    paragraph(isKept ? "keep.kept_about" : "keep.about"),
    isWanted && html("p", { class: "ruling", role: "status" }, status),
    html("div", { class: "columns tight" }, ...choices),
    isWanted && paragraph("backup.home_screen"),
  );
}
