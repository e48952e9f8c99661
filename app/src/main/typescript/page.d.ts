/** A parameter that is null, undefined or empty is left out. */
type Params = Record<string, string | number | null | undefined>;

type Child = Node | string | null | undefined | false;

/** Milliseconds since 1970. */
type Span = { from: number; to: number };

type Get = <Path extends keyof Api.Routes>(
  path: Path,
  params?: Params,
) => Promise<Api.Routes[Path]>;

/** All that a view is drawn from. */
interface Scope {
  server: Api.Context;
  params: URLSearchParams;
  span: Span;
  /** The link's filters that this view can apply. */
  filters: Record<string, string>;
  /** The span and the filters, as the API takes them. */
  selection: Params;
  get: Get;
  /** Loads the view again. */
  redraw: () => void;
}

interface View {
  title: string;
  /** The tab that it belongs under. */
  tab: string;
  /** Whether the time range applies to it. */
  ranged: boolean;
  /** Whether it is drawn again as time passes. */
  live: boolean;
  /** The filters that it takes; labels.* stands for every label. */
  filters: string[];
  /** Single requests can be filtered by node and tenant at once, which windows cannot. */
  crossesNodes?: boolean;
  render(scope: Scope): Promise<Child[]>;
}
