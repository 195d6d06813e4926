// The form's back end where there is no server. It answers as `hosts/upload/worker.py` does, for scores only.
import { Refusal, commandFor, say } from "./messages.js";
import { UploadForm } from "../served/form.js";
import { figureFor } from "./figure.js";
import { readScores, suggest } from "./columns.js";
import { readTable } from "./table.js";

const MAX_BYTES = 20e6;
const [PREVIEW_ROWS, PREVIEW_WIDTH] = [6, 60];

class LocalAnalysis extends EventTarget {
  lost = false;

  /** @param {any} request @param {AbortSignal} signal @param {Blob} content */
  async ask(request, signal, content) {
    const { name, reading, kind, options } = request;
    /** @type {Record<string, any>} */
    const reply = {};
    try {
      if (content.size > MAX_BYTES) throw new Refusal("tooLarge");
      const bytes = await content.arrayBuffer();
      signal.throwIfAborted();
      const table = readTable(bytes, reading);
      reply.table = {
        columns: table.columns,
        rows: table.rows.slice(0, PREVIEW_ROWS).map(({ cells }) => cells.map((cell) => cell.slice(0, PREVIEW_WIDTH))),
        notes: table.notes,
        suggested: { scores: suggest(table), trials: {}, ratings: {} },
      };
      if (!kind) return reply;
      if (kind !== "scores") throw new Refusal("onlyScores");
      if (options.weight) throw new Refusal("weighted", { column: options.weight });
      reply.result = figureFor(readScores(table, { ...reading, ...options }), options.lower_is_positive, name);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reply.error = error.mendable ? error.message : `${error.message} ${say("command")}\n${commandFor(request)}`;
    }
    return reply;
  }
}

new UploadForm(document.currentScript.parentElement, new LocalAnalysis());
