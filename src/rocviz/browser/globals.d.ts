// What the runtime finds in its scope: tables that Python prints above it, and the vendored builds.
declare const TABLES: {
  numeral: string;
  namedBy: Record<string, string>;
  dark: Record<string, string>;
};
/** Only in `local/`. `hosts/upload/local.py` prints it. */
declare const LOCAL: {
  messages: Record<string, string>;
  group: string;
  maxRows: number;
  flags: Record<string, string>;
  spaces: string;
  missing: string[];
  evident: string[][];
  totals: string;
  rowNumber: string;
  names: Record<string, string[]>;
  unnamed: string;
  figures: { html: string; settings: import("./page/figure.js").Settings }[];
  analysis: Record<"curve" | "opening", Record<string, number>> & { print(special: object): object };
  define(): void;
};
declare var rocvizPapa: any;
declare var rocvizBokeh: any;
declare var rocvizSpecial: Record<string, (x: number) => number>;
declare var rocviz: any;
declare var rocvizAssets: Record<string, Promise<unknown>>;
declare var rocvizPictures: any;
