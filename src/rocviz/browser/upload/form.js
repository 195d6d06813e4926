// The served lesson's upload form: sends a file to Python in pieces, and shows the figure that comes back.

const PIECE_BYTES = 2 ** 20;

/** @param {string} tag @param {object} [properties] @param {...(Node | string)} children @returns {any} */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1));
    reader.onerror = () => reject(new Error("The file could not be read. Choose it again."));
    reader.readAsDataURL(blob);
  });
}

class UploadForm {
  /** @param {HTMLElement} root @param {any} channel The component's model. */
  constructor(root, channel) {
    /** @type {(selector: string) => any} */
    this.find = (selector) => root.querySelector(selector);
    /** @type {(selector: string) => any[]} */
    this.findAll = (selector) => [...root.querySelectorAll(selector)];
    this.channel = channel;
    this.busy = this.gone = false;
    /** @type {(reply: any) => void} */
    this.answered = () => {};
    channel.on("msg:custom", (/** @type {any} */ message) => message.upload && this.answered(message.upload));
    addEventListener("rocviz:disconnected", () => this.#disconnected());

    const chooser = this.find("[type=file]");
    chooser.addEventListener("change", () => chooser.files[0] && this.#work(() => this.#upload(chooser)));
    for (const button of this.findAll("[data-example]")) {
      button.addEventListener("click", () => this.#work(() => this.#example(button)));
    }
    this.find("[data-kind]").addEventListener("change", () => this.#showFields());
    this.find("form").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#work(() => this.#analyse());
    });
    this.find("[data-save-page]").addEventListener("click", () => {
      rocviz.saveFile(new Blob([this.offlinePage], { type: "text/html" }), `${this.figure.id}.html`);
    });
    this.find("fieldset").disabled = false;
  }

  /** Send a request and wait for its reply. @param {object} request @returns {Promise<any>} */
  #ask(request) {
    return new Promise((resolve, reject) => {
      this.answered = (reply) => (reply.error ? reject(new Error(reply.error)) : resolve(reply));
      this.channel.send_msg({ upload: request });
    });
  }

  /** Run one task at a time. If it fails, say why and leave the last result as it is. @param {() => Promise<string>} task */
  async #work(task) {
    if (this.busy) return;
    this.busy = true;
    this.find("[role=alert]").textContent = "";
    const outcome = await task().catch((error) => {
      if (!this.gone) this.find("[role=alert]").textContent = error.message;
      return "";
    });
    this.find("[role=status]").textContent = outcome;
    this.find("progress").hidden = true;
    this.find("[type=file]").value = "";
    this.busy = false;
  }

  /** @param {string} doing @param {number} [share] Of the way there, if that is known. */
  #progress(doing, share) {
    const bar = Object.assign(this.find("progress"), { hidden: false });
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    const status = this.find("[role=status]");
    if (status.textContent !== doing) status.textContent = doing;
  }

  /** @param {HTMLInputElement} chooser */
  async #upload({ files: [file], dataset: { limit } }) {
    if (file.size > Number(limit)) {
      throw new Error(
        `${file.name} is larger than the limit of ${Math.floor(+limit / 1e6)} MB. The rocviz command can read it.`,
      );
    }
    this.#progress("Sending…", 0);
    await this.#ask({ begin: file.name });
    for (let sent = 0; sent < file.size; sent += PIECE_BYTES) {
      this.#progress("Sending…", sent / file.size);
      await this.#ask({ piece: await base64(file.slice(sent, sent + PIECE_BYTES)) });
    }
    this.#progress("Reading…");
    const { table } = await this.#ask({ end: true });
    const size = (/** @type {string} */ kind) => Object.keys(table.suggested[kind]).length;
    this.#showTable(table, Object.keys(table.suggested).sort((a, b) => size(b) - size(a))[0]);
    return `Read ${file.name}. Check the columns, then press Analyse.`;
  }

  /** @param {HTMLElement} button */
  async #example(button) {
    this.#progress("Analysing…");
    const { table, kind, options, result } = await this.#ask({ example: button.dataset.example });
    this.#showTable({ ...table, suggested: { ...table.suggested, [kind]: options } }, kind);
    this.#showResult(result);
    return `Showing: ${button.textContent}.`;
  }

  async #analyse() {
    const kind = this.find("[data-kind]").value;
    const within = `[data-fields="${kind}"]`;
    const options = Object.fromEntries(this.findAll(`${within} [data-option]`).map((e) => [e.dataset.option, e.value]));
    options.decimal = this.find("[data-decimal]").value;
    for (const list of this.findAll(`${within} [data-columns]`)) {
      options[list.dataset.columns] = [...list.querySelectorAll(":checked")].map((box) => box.value);
    }
    this.#progress("Analysing…");
    this.#showResult((await this.#ask({ kind, options })).result);
    return "Done. The figure is below.";
  }

  /** @param {{columns: string[], rows: string[][], suggested: Record<string, any>}} table @param {string} kind */
  #showTable({ columns, rows, suggested }, kind) {
    /** @param {string} tag @param {string[]} cells */
    const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
    this.find(".rv-preview table").replaceChildren(row("th", columns), ...rows.map((cells) => row("td", cells)));
    for (const fields of this.findAll("[data-fields]")) {
      const picked = suggested[fields.dataset.fields];
      for (const select of fields.querySelectorAll("[data-column]")) {
        select.replaceChildren(new Option("(none)", ""), ...columns.map((name) => new Option(name, name)));
      }
      for (const entry of fields.querySelectorAll("[data-option]")) {
        entry.value = picked[entry.dataset.option] ?? entry.options?.[0].value ?? "";
      }
      for (const list of fields.querySelectorAll("[data-columns]")) {
        const ticked = picked[list.dataset.columns] ?? [];
        const box = (/** @type {string} */ value) =>
          make("input", { type: "checkbox", value, checked: ticked.includes(value) });
        list.replaceChildren(...columns.map((name) => make("label", {}, box(name), name)));
      }
    }
    this.find("[data-kind]").value = kind;
    this.find("[data-decimal]").value = "";
    this.find("[data-pickers]").hidden = false;
    this.#showFields();
  }

  #showFields() {
    for (const fields of this.findAll("[data-fields]"))
      fields.hidden = fields.dataset.fields !== this.find("[data-kind]").value;
  }

  /** @param {{html: string, script: string, settings: any, page: string}} result */
  #showResult({ html, script, settings, page }) {
    const holder = this.find("[data-result]");
    this.figure?.remove();
    rocviz.definitions.delete(this.figure?.settings.key);
    holder.innerHTML = html;
    holder.appendChild(make("script", {}, script)).remove();
    /** @type {any} */
    this.figure = rocviz.page.adopt(holder.firstElementChild, settings);
    this.offlinePage = page;
    this.find("[data-save-page]").hidden = false;
  }

  #disconnected() {
    this.gone = true;
    this.answered({ error: "gone" });
    this.find("fieldset").disabled = true;
    this.find("[role=alert]").textContent =
      "The server is gone, so new data cannot be analysed. Every figure still works. Reload the page to try again.";
  }
}

addEventListener("rocviz:connected", (event) => {
  new UploadForm(document.querySelector("[data-own-data]"), /** @type {CustomEvent} */ (event).detail);
});
