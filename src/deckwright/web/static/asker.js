// One form and its answer: runs the job, and shows its progress, its error or its result.

import { capital, make, visible } from "./dom.js";
import { fieldsOf, textsOf, wireText } from "./fields.js";
import { runJob } from "./jobs.js";
import { linkOptions } from "./options.js";
import { showAnswer } from "./output.js";

const SENTENCES = ".finding, .warning, .lead, .note, .sentences > li";

export class Asker {
  #running = null;

  /** `subject()` gives the current list's fields. */
  constructor(root, subject) {
    const part = (selector) => root.querySelector(`:scope > ${selector}`);
    this.root = root;
    this.subject = subject;
    this.command = root.dataset.command;
    this.runs = root.dataset.runs;
    this.usesList = "list" in root.dataset;
    [this.form, this.working, this.message, this.output] = ["form", ".working", ".message", ".output"].map(part);
    this.isFresh = false; // it has been asked about the list as it now stands
    this.shape = (question) => question; // a view may change the question
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run(event.submitter);
    });
    root.querySelector("[data-cancel]").addEventListener("click", () => this.cancel());
    root.querySelectorAll(".text").forEach((box) => wireText(box, (error) => this.say(error.message, "fault")));
  }

  /** Resolves to the finished job, or to null if it was cancelled or replaced. */
  async run(submitter) {
    this.#running?.abort();
    const mine = (this.#running = new AbortController());
    const question = this.shape({ command: this.command, ...(this.usesList && this.subject()), ...fieldsOf(this.form) });
    tellApart(question);
    const start = performance.now();
    this.isFresh = true;
    this.say("");
    this.#show({ state: "running" }, 0);
    this.working.hidden = false;
    this.output.classList.add("stale");
    const job = await runJob(question, mine.signal, (status) => this.#show(status, performance.now() - start));
    if (this.#running !== mine) return null;
    this.#running = null;
    if (this.working.contains(document.activeElement)) this.form.querySelector("button:not([type])")?.focus();
    this.working.hidden = true;
    if (job?.state === "done") {
      showAnswer(this.output, job, question);
      this.output.querySelectorAll(SENTENCES).forEach((sentence) => linkOptions(sentence, this.form));
      this.output.classList.remove("stale");
      announce(this.output.querySelector(".finding")?.textContent ?? "Done.");
      this.root.dispatchEvent(new CustomEvent("answer", { detail: { job, submitter } }));
    } else if (job?.error) {
      this.output.replaceChildren();
      this.#fail(job.error);
      this.root.dispatchEvent(new CustomEvent("fault", { detail: job.error }));
    } else {
      this.say("Cancelled.");
    }
    return job;
  }

  cancel() {
    this.#running?.abort();
  }

  /** The answer on show is no longer about the list. With `clear`, it goes. */
  outdate(clear) {
    this.cancel();
    this.#running = null;
    this.isFresh = false;
    this.working.hidden = true;
    if (clear) this.output.replaceChildren();
    this.output.classList.add("stale");
    const waits = this.runs !== "always" && this.output.hasChildNodes();
    this.say(waits ? "The list has changed since this was worked out." : "");
  }

  say(text, kind = "") {
    this.message.className = `message ${kind}`;
    this.message.hidden = !text;
    this.message.replaceChildren(text);
    if (text) announce(text);
  }

  #fail({ cause, hint, file, line }) {
    const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
    const [first, ...rest] = visible(place ? `${place}: ${cause}` : capital(cause)).split("\n");
    this.say(first, "fault");
    // Further lines quote a query and point into it, which needs letters of one width.
    const pointer = rest.length ? make("span", { className: "pointer" }, rest.join("\n")) : "\n";
    this.message.replaceChildren(make("strong", {}, first), pointer, visible(hint ?? ""));
    [this.message.firstChild, this.message].forEach((words) => linkOptions(words, this.form));
  }

  #show({ state, progress }, elapsed) {
    const [bar, words] = this.working.children;
    const isCounting = progress && progress.done < progress.wanted;
    let text = state === "queued" ? "Waiting for other work to finish" : progress ? (progress.learning ?? "Working on the next part") : "Getting ready";
    if (isCounting) {
      Object.assign(bar, { max: progress.wanted, value: progress.done });
      text = `${progress.done.toLocaleString("en")} of ${progress.wanted.toLocaleString("en")} done`;
    } else {
      bar.removeAttribute("value");
    }
    words.textContent = `${text} · ${Math.floor(elapsed / 1000)} s`;
  }
}

/** Each text becomes a file in the command, so no two may share a name. */
function tellApart(question) {
  const names = new Set();
  for (const text of textsOf(question)) {
    if (names.has(text.name)) text.name = `${text.name.slice(0, 95)} ${names.size + 1}`;
    names.add(text.name);
  }
}

function announce(text) {
  document.getElementById("announce").textContent = text;
}
