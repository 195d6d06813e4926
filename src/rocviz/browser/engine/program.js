// Runs a program that Python's tracer printed. A node is worked out only when asked for, and only if
// something that it reads has changed.

/** @typedef {(out: Float64Array, ...operands: Float64Array[]) => void} Kernel */
/** @typedef {number[] | {input?: string, size?: number, steps?: number[], values?: (number | string)[]}} Step */
/** @typedef {{kernels: Kernel[], nodes: Step[]}} Code */
/**
 * @typedef {object} Cell A node, with its value.
 * @property {Float64Array} data
 * @property {number} changed When `data` last changed.
 * @property {number} ran When it was last worked out.
 * @property {number} checked When it was last known to be current.
 * @property {Cell[]} reads
 * @property {() => void} [run]
 */

export class Program {
  /** @param {Code} code */
  constructor({ kernels, nodes }) {
    this.kernels = kernels;
    this.nodes = nodes;
    this.clock = 1;
    /** @type {Cell[]} */
    this.cells = new Array(nodes.length);
    /** @type {Map<string, Cell>} */
    this.inputs = new Map();
    nodes.forEach((node, n) => "input" in node && this.inputs.set(node.input, this.#cell(n)));
  }

  /** Set inputs by name. Names that the program never reads are passed over.
   * @param {Record<string, any>} values */
  set(values) {
    this.clock++;
    for (const name in values) {
      const cell = this.inputs.get(name);
      const numbers = Array.isArray(values[name]) ? values[name] : [values[name]];
      // Rows that are not there are NaN.
      if (!cell || cell.data.every((held, i) => Object.is(held, +numbers[i]))) continue;
      cell.data.fill(NaN).set(numbers);
      cell.changed = this.clock;
    }
  }

  /** The current value of node `n`. Its `data` is always the same array, overwritten in place.
   * @param {number} n */
  get(n) {
    return this.#refresh(this.#cell(n));
  }

  /** @param {Cell} cell @returns {Cell} */
  #refresh(cell) {
    if (cell.checked === this.clock || !cell.run) return cell;
    let stale = cell.ran === 0;
    for (const read of cell.reads) stale = this.#refresh(read).changed > cell.ran || stale;
    if (stale) {
      const before = cell.data[0];
      cell.run();
      // A single number that comes out the same, such as a rounded axis end, spares all that reads it.
      if (cell.ran === 0 || cell.data.length > 1 || !Object.is(before, cell.data[0])) cell.changed = this.clock;
      cell.ran = this.clock;
    }
    cell.checked = this.clock;
    return cell;
  }

  /** @param {number} n @returns {Cell} */
  #cell(n) {
    if (this.cells[n]) return this.cells[n];
    const node = this.nodes[n];
    if (!Array.isArray(node)) {
      let sum = 0;
      const values = node.steps?.map((step) => (sum += step)) ?? node.values?.map(Number);
      const data = values ? new Float64Array(values) : new Float64Array(node.size);
      return (this.cells[n] = { data, changed: 1, ran: 0, checked: 0, reads: [], run: undefined });
    }
    const [kernel, size, ...distances] = node;
    const data = new Float64Array(size);
    const reads = distances.map((distance) => this.#cell(n - distance));
    const run = this.kernels[kernel].bind(null, data, ...reads.map((read) => read.data));
    return (this.cells[n] = { data, changed: 0, ran: 0, checked: 0, reads, run });
  }
}
