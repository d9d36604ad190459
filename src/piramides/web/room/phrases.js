// The few fixed phrases that players on different devices can say. There is no free chat.

import { button, buttons, closing, dialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { checkbox } from "../core/fields.js";
import { recall, remember } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { avatar } from "../game/avatars.js";

/** @import { Notice } from "../core/notices.js" */
/** @import { Narrator } from "../game/narrator.js" */
/** @import { RoomSession } from "./session.js" */

const MUTED = "phrases-muted";

/**
 * @param {RoomSession} session
 * @param {State} state
 * @returns {Action[]}
 */
export function phraseActions(session, { mine, one_device, options }) {
  if (!mine.length || one_device || options.simple) return [];
  const choices = setup.phrases.map((phrase) => ({
    icon: "speak",
    label: say(`page.phrase.${phrase}`),
    run: () => session.act("say_a_phrase", { phrase }),
  }));
  const run = () =>
    dialog(
      say("page.phrase.title"),
      html("div", { class: "phrases" }, ...buttons(choices.map(closing))),
      checkbox(MUTED, say("page.phrase.show"), !recall(MUTED), (isOn) => remember(MUTED, !isOn)),
    );
  return [{ icon: "speak", label: say("page.phrase.label"), run }];
}

/**
 * @param {Said} said
 * @param {Narrator} narrator
 * @param {() => void} dismiss
 * @returns {Notice | undefined}
 */
export function phraseNotice({ seat, phrase }, narrator, dismiss) {
  const isOwn = seat === narrator.you;
  if (recall(MUTED) && !isOwn) return;
  const run = () => {
    remember(MUTED, true);
    dismiss();
  };
  const mute = button({ icon: "muted", label: say("page.phrase.hide"), run, style: "bare" });
  return {
    text: say("page.phrase.said", {
      name: narrator.label(seat),
      phrase: say(`page.phrase.${phrase}`),
    }),
    picture: avatar(narrator.seats[seat].picture),
    beside: isOwn ? undefined : mute,
    dismiss,
    expires: true,
  };
}
