// The form for a reader's own data. The file stays in the browser, and is sent again whenever a server lacks it.
import { all, assign, one } from "../dom.js";
import { Dropped } from "./connection.js";
import { filled } from "../engine/language.js";
import { Pickers } from "./pickers.js";
import { Result } from "./result.js";

/** @typedef {{name: string, filename?: string, example?: string, file?: string, content?: Blob}} Source */
/**
 * @typedef {EventTarget & {lost: boolean, ask(request: object, signal: AbortSignal, content?: Blob): Promise<any>}} Backend
 * The link to a server, which asks for the content if it lacks it, or `local/index.js`, which takes it as it is.
 */

const PIECE_BYTES = 2 ** 19;

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

export class UploadForm {
  /** @type {Source | null} */
  #source = null;
  #files = 0;
  #task = new AbortController();
  /** Whether the figure follows each change to the form, as it does once Analyse has been pressed. */
  #following = false;

  /** @param {HTMLElement} root @param {Backend} connection */
  constructor(root, connection) {
    this.root = root;
    this.connection = connection;
    /** @type {Record<string, string>} */
    this.messages = JSON.parse(root.dataset.messages);
    this.pickers = new Pickers(root, this.messages.none);
    this.result = new Result(root);
    connection.addEventListener("change", () => {
      one(root, "[data-offline]").hidden = !connection.lost;
      one(root, "fieldset").disabled &&= connection.lost;
    });

    const chooser = one(root, "[type=file]");
    const cells = one(root, "[data-paste]");
    /** @param {File} file @param {string} [title] */
    const open = (file, title = file.name) =>
      this.#start((signal) => this.#openFile(file, title, Number(chooser.dataset.limit ?? Infinity), signal));
    /** @param {string} text */
    const openText = (text) => {
      cells.value = chooser.value = "";
      if (text.trim()) open(new File([text], "data.csv"), this.messages.pasted);
    };
    chooser.addEventListener("change", () => chooser.files[0] && open(chooser.files[0]));
    cells.addEventListener("change", () => openText(cells.value));
    cells.addEventListener("paste", (/** @type {ClipboardEvent} */ event) => {
      event.preventDefault(); // the preview shows the cells, and a box of thousands of lines is slow
      openText(event.clipboardData.getData("text/plain"));
    });
    for (const type of /** @type {const} */ (["dragover", "drop"])) {
      root.addEventListener(type, (event) => {
        const { types, files } = event.dataTransfer;
        if (!types.includes("Files")) return;
        event.preventDefault(); // or the browser would leave the page for the file
        if (type !== "drop") return;
        if (files.length === 1) open((chooser.files = files)[0]);
        else this.#start(() => Promise.reject(new Error(this.messages.oneFile)));
      });
    }
    chooser.addEventListener("click", () => (chooser.value = "")); // the same file, chosen again, is then a change
    for (const button of all(root, "[data-example]")) {
      const source = { name: button.textContent, example: button.dataset.example };
      button.addEventListener("click", () => this.#start((signal) => this.#openExample(source, signal)));
    }
    this.pickers.readingGroup.addEventListener("change", () => this.#start((signal) => this.#read(signal)));
    this.pickers.analysisGroup.addEventListener("change", ({ target }) => {
      // Another kind of analysis needs its columns picked first.
      if (target === this.pickers.kind) this.#start(async () => this.#awaitColumns());
      else if (this.#following) this.#start((signal) => this.#analyse(signal));
    });
    one(root, "form").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      if (!this.pickers.analysisGroup.hidden) this.#start((signal) => this.#analyse(signal));
    });
  }

  /** Run a task in place of any that is running, and report how it ends.
   * @param {(signal: AbortSignal) => Promise<string>} task */
  async #start(task) {
    this.#task.abort();
    const { signal } = (this.#task = new AbortController());
    this.result.setCurrent(false);
    one(this.root, "[data-error]").textContent = "";
    const [outcome, failure] = await task(signal).then(
      (outcome) => [outcome, ""],
      (error) => ["", error.message],
    );
    if (signal.aborted) return;
    one(this.root, "[role=status]").textContent = outcome;
    one(this.root, "[data-error]").textContent = failure;
    one(this.root, "progress").hidden = true;
  }

  /** @param {string} doing @param {number} [share] Of the way there, if that is known. */
  #progress(doing, share) {
    const bar = Object.assign(one(this.root, "progress"), { hidden: false });
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    assign(one(this.root, "[role=status]"), "textContent", doing);
  }

  /** @param {Source} source */
  #choose(source) {
    this.#source = source;
    if (source.example) one(this.root, "[type=file]").value = "";
    this.#following = false;
    this.pickers.clear();
    one(this.root, "[data-source]").textContent = source.name;
  }

  /** @param {File} file @param {string} title @param {number} limit @param {AbortSignal} signal */
  async #openFile(file, title, limit, signal) {
    const source = { name: title, filename: file.name, file: String(++this.#files), content: new Blob() };
    this.#choose(source);
    if (file.size > limit) {
      throw new Error(filled(this.messages.tooLarge, { name: title, limit: limit / 1e6 }));
    }
    this.#progress(this.messages.reading, 0);
    // A copy, since a browser will not read a file again once it has been edited.
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(filled(this.messages.unreadable, { name: file.name }));
    });
    source.content = new Blob([bytes]);
    return this.#read(signal);
  }

  /** @param {Source} source @param {AbortSignal} signal */
  async #openExample(source, signal) {
    this.#choose(source);
    const reply = await this.#ask({}, this.messages.analysing, signal);
    if (reply.table) this.pickers.showTable(reply.table, reply);
    return this.#show(reply);
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    const { pickers } = this;
    const { offered } = pickers;
    const reply = await this.#ask({ reading: pickers.reading }, this.messages.reading, signal);
    if (reply.sheets) pickers.showSheets(reply.sheets);
    pickers.showTable(reply.table, {});
    if (reply.error) throw new Error(reply.error);
    return this.#following && offered === pickers.offered ? this.#analyse(signal) : this.#awaitColumns();
  }

  #awaitColumns() {
    this.#following = false;
    return this.messages.check;
  }

  /** @param {AbortSignal} signal */
  async #analyse(signal) {
    const { pickers } = this;
    this.#following = true;
    const reply = await this.#ask({ reading: pickers.reading, ...pickers.analysis }, this.messages.analysing, signal);
    if (reply.table) pickers.showTable(reply.table, {});
    return this.#show(reply);
  }

  /** @param {any} reply */
  #show({ error, result }) {
    if (error) throw new Error(error);
    this.result.show(result);
    this.#following = true;
    return this.messages.done;
  }

  /** Ask about the present source, sending it first if need be, and starting again whenever the link drops.
   * @param {object} request @param {string} doing @param {AbortSignal} signal */
  async #ask(request, doing, signal) {
    signal.throwIfAborted();
    const { name, filename, example, file, content } = this.#source;
    for (;;) {
      try {
        this.#progress(this.connection.lost ? this.messages.waiting : doing);
        const source = example ? { example } : { file, name, filename };
        const reply = await this.connection.ask({ ...source, ...request }, signal, content);
        if (!reply.missing) return reply;
        await this.#send(file, content, signal);
      } catch (error) {
        if (!(error instanceof Dropped)) throw error;
      }
    }
  }

  /** @param {string} file @param {Blob} content @param {AbortSignal} signal */
  async #send(file, content, signal) {
    const { size } = content;
    let reply = await this.connection.ask({ file, size }, signal);
    for (let sent = 0; sent < size && !reply.error && !reply.missing; sent += PIECE_BYTES) {
      this.#progress(this.messages.sending, sent / size);
      reply = await this.connection.ask({ file, piece: await base64(content.slice(sent, sent + PIECE_BYTES)) }, signal);
    }
    if (reply.error) throw new Error(reply.error);
  }
}
