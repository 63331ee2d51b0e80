// What the type-checked files use of link.js, which is itself left out of the check.

export interface Place {
  seat: number;
  guest: number;
  who: { label: string };
  playing: boolean;
  role: string | null;
  score: number | null;
}

export interface Offer {
  action: string;
  label: string | null;
  enabled: boolean;
  question: string | null;
}

export interface Preview {
  lines: string[];
  caution: string | null;
  settings: string[];
}

export const state: {
  table: {
    game: string;
    view: unknown;
    places: Place[];
    ending: string | null;
    preview: Preview | null;
  };
  hands: Record<number, { view: unknown; offers: Offer[] }>;
  knobs: unknown[];
};
export function change(topics?: object): void;
export function watch<T>(topic: string, watcher: (content: T) => void): void;
export function send(type: string, fields?: object): boolean;
export function act(by: number, action: string, ...numbers: number[]): boolean;
