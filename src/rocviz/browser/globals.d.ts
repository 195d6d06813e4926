// What the runtime finds in its scope: tables that Python prints above it, and the vendored builds.
declare const TABLES: {
  numeral: string;
  namedBy: Record<string, string>;
  dark: Record<string, string>;
};
declare var rocvizBokeh: any;
declare var rocvizSpecial: Record<string, (x: number) => number>;
declare var rocviz: any;
declare var rocvizAssets: Record<string, Promise<unknown>>;
declare var rocvizPictures: any;
